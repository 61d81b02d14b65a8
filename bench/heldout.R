# Compares bin/tatee's default, grf's causal forest and one constant effect, on real outcomes of randomised studies.
#
#     Rscript bench/heldout.R
#
# Each is fitted to a random half of the clusters. On the other half, its score is the mean squared
# distance from its effects to doubly robust scores. Those use the arms' shares, and least squares
# fitted to the first half, so they favour neither. A row of the output gives each method's score less
# the constant's, with its standard error, in thousandths of the outcome's variance. Lower is better.
library(grf)

read <- function(file) read.csv(file.path(Sys.getenv("TATEE_DATA"), file))

# Keeps two arms, and names the columns t, y and cluster.
study <- function(d, arm, treated, control, outcome, cluster = NULL, drop = NULL) {
  d <- d[d[[arm]] %in% c(treated, control) & !is.na(d[[outcome]]), ]
  data.frame(
    t = as.integer(d[[arm]] == treated), y = d[[outcome]], cluster = if (is.null(cluster)) seq_len(nrow(d)) else d[[cluster]],
    d[setdiff(names(d), c(arm, outcome, cluster, drop))]
  )
}

mail <- read("hillstrom/hillstrom.csv.gz")
star <- read("studies/star.csv.gz")
studies <- list(
  bruhn = study(read("studies/bruhn.csv.gz"), "treatment", 1, 0, "outcome.test.score", "school"),
  "star, small" = study(star, "class", "small", "regular", "score", "school", "birth"),
  "star, aide" = study(star, "class", grep("aide", star$class, value = TRUE)[1], "regular", "score", "school", "birth")
)
for (arm in c("Mens E-Mail", "Womens E-Mail")) for (outcome in c("visit", "spend")) {
  studies[[paste0(arm, ", ", outcome)]] <- study(mail, "segment", arm, "No E-Mail", outcome, drop = c("visit", "conversion", "spend"))
}

ours <- function(train, test) {
  files <- tempfile(fileext = c(".csv", ".csv", ".tatee"))
  write.csv(train, files[1], row.names = FALSE, na = "")
  write.csv(test, files[2], row.names = FALSE, na = "")
  system2("bin/tatee", c("fit", files[1], "--treatment t --outcome y --cluster cluster --randomised -o", files[3]), FALSE, FALSE)
  read.csv(text = system2("bin/tatee", c("predict", files[3], files[2]), TRUE, FALSE))$effect
}

set.seed(1)
for (name in names(studies)) {
  d <- studies[[name]]
  clusters <- unique(d$cluster)
  fitted <- d$cluster %in% sample(clusters, length(clusters) / 2)
  x <- model.matrix(~ . - 1, model.frame(~., d[-(1:3)], na.action = na.pass))
  share <- mean(d$t)
  forest <- causal_forest(x[fitted, ], d$y[fitted], d$t[fitted], W.hat = share, clusters = d$cluster[fitted], num.trees = 500, seed = 1)
  effects <- list(ours = ours(d[fitted, ], d[!fitted, ]), grf = predict(forest, x[!fitted, ])$predictions)

  filled <- cbind(1, replace(x, is.na(x), 0), is.na(x))
  coefficients <- lm.fit(cbind(d$t - share, filled)[fitted, ], d$y[fitted])$coefficients
  coefficients[is.na(coefficients)] <- 0
  constant <- coefficients[1]
  residual <- d$y - cbind(d$t - share, filled) %*% coefficients
  scores <- (constant + residual * (d$t - share) / (share * (1 - share)))[!fitted]

  cat(sprintf("| %s | %d ", name, nrow(d)))
  for (effect in effects) {
    gap <- 1000 * ((scores - effect)^2 - (scores - constant)^2) / var(d$y)
    cat(sprintf("| %+.2f (%.2f) ", mean(gap), sqrt(sum(rowsum(gap - mean(gap), d$cluster[!fitted])^2)) / length(gap)))
  }
  cat("|\n")
}
