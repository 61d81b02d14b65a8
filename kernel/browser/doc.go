// Package browser holds only tests, which work the notebooks in JupyterLab and
// behind JupyterHub, with headless Chromium. `make test-browser` runs them.
//
// They are skipped unless TATEE_BROWSER_TEST is set. If TATEE_SCREENSHOTS names a
// folder, they save pictures of the notebook there.
package browser
