package wording

import "strings"

var latex = strings.NewReplacer(
	`\`, `\textbackslash{}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`, "{", `\{`, "}", `\}`,
	"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `$<$`, ">", `$>$`, "|", `$|$`, "[", `{[}`, "*", `{*}`,
	"α", `$\alpha$`, "β", `$\beta$`, "ρ", `$\rho$`, "Λ", `$\Lambda$`, "Φ", `$\Phi$`, "−", `$-$`,
)

// LaTeX returns text as LaTeX that only prints it.
func LaTeX(text string) string { return latex.Replace(text) }
