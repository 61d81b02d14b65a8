# Compares bin/tatee's default with grf's forests for a dose, an instrument and a censored time.
#
#     Rscript bench/kinds.R [FIRST_SEED [SEEDS [KIND [unseen]]]]
#
# It prints a row for each kind: the mean root PEHE of each on 1,000 test rows, their ratio, the share of our
# intervals that cover a row's effect, and the processor seconds of each for 2,000 rows on one thread.
# The censored times are grf's own designs. The others take their baseline, effect and propensity from grf's designs for two arms.
# With "unseen" it takes other designs instead, on which the default was never developed. KIND may be "all".
library(grf)

arguments <- commandArgs(TRUE)
argument <- function(k, default) if (length(arguments) >= k) arguments[k] else default
seeds <- seq(as.integer(argument(1, 8001)), length.out = as.integer(argument(2, 2)))
train <- 1:2000
test <- 2001:3000
n <- max(test)
surfaces <- c("simple", "aw1", "aw2", "aw3", "ai1", "ai2", "nw1", "nw2", "nw3", "nw4")
censorings <- c("simple1", paste0("type", 1:4))

# Each gives the baseline m, the effect tau and the propensity e, from uniform covariates.
unseen <- list(
  ridge = function(x) list(m = exp(x[, 2]) + x[, 3] * x[, 6], tau = abs(x[, 1] + x[, 2] - 1), e = plogis(x[, 2] + x[, 7] - 1)),
  bump = function(x) list(m = cos(5 * x[, 5]) + x[, 9]^2, tau = exp(-8 * ((x[, 5] - 0.5)^2 + (x[, 6] - 0.3)^2)), e = 0.25 + 0.5 * x[, 9]),
  dense = function(x) list(m = x %*% (1 / (1:10)), tau = x %*% (0.8^(0:9) * c(1, -1)), e = plogis(3 * (x[, 3] - 0.5))),
  corner = function(x) list(m = pmax(x[, 1], x[, 8]) + (x[, 3] > 0.5), tau = (x[, 8] > 0.7) + 0.5 * (x[, 10] < 0.4), e = 0.35 + 0.3 * (x[, 3] > 0.5)),
  saturating = function(x) list(m = log(0.1 + x[, 7]) + x[, 2], tau = sqrt(x[, 7]) * (1 + x[, 2]), e = 0.2 + 0.6 * x[, 7] * x[, 1])
)
if (argument(4, "") == "unseen") {
  surfaces <- names(unseen)
  censorings <- "type5"
}

surface <- function(design, spread) {
  if (is.null(unseen[[design]])) {
    return(generate_causal_data(n, 10, dgp = design, sigma.tau = spread))
  }
  x <- matrix(runif(n * 10), n)
  d <- lapply(unseen[[design]](x), c)
  list(X = x, m = d$m / sd(d$m), tau = spread * d$tau / sd(d$tau), e = d$e, W = rbinom(n, 1, d$e))
}

# The propensity moves the dose, which is skewed and of uneven spread.
dose <- function(design) {
  d <- surface(design, 0.25)
  t <- 3 * d$e + (0.7 + 0.6 * pnorm(scale(d$X[, 3])[, 1])) * rgamma(n, 4, 2)
  y <- d$m + d$tau * (t - mean(t)) + rnorm(n)
  list(
    x = d$X, columns = cbind(t, y), effect = d$tau, flags = "--dose",
    forest = function() causal_forest(d$X[train, ], y[train], t[train], num.threads = 1)
  )
}

# A hidden u moves both the outcome and who takes the treatment. The share of compliers varies around a half.
# If the confounding is uneven, the hold of u on the outcome changes with the fifth covariate.
instrument <- function(design, uneven = 0) {
  d <- surface(design, 0.5)
  u <- rnorm(n)
  t <- as.integer(u + d$W * (1 + pnorm(scale(d$X[, 4])[, 1])) > 1)
  y <- d$m + d$tau * t + (u * (1 + uneven * scale(d$X[, 5])[, 1]) + rnorm(n)) / sqrt(2)
  list(
    x = d$X, columns = cbind(t, y, z = d$W), effect = d$tau, flags = "--instrument z",
    forest = function() instrumental_forest(d$X[train, ], y[train], t[train], d$W[train], num.threads = 1)
  )
}

survival <- function(design) {
  d <- generate_causal_survival_data(n, 5, dgp = design)
  list(
    x = d$X, columns = cbind(t = d$W, y = d$Y, seen = d$D), effect = d$cate, flags = paste("--status seen --horizon", d$Y.max),
    forest = function() causal_survival_forest(d$X[train, ], d$Y[train], d$W[train], d$D[train], horizon = d$Y.max, num.threads = 1)
  )
}

ours <- function(d) {
  files <- tempfile(fileext = c(".csv", ".csv", ".tatee"))
  colnames(d$x) <- paste0("x", seq_len(ncol(d$x)))
  write.csv(cbind(d$columns, d$x)[train, ], files[1], row.names = FALSE)
  write.csv(d$x[test, ], files[2], row.names = FALSE)
  fit <- c("fit", files[1], "--treatment t --outcome y --threads 1", d$flags, "-o", files[3])
  time <- system.time(stopifnot(system2("bin/tatee", fit, FALSE, FALSE) == 0))
  p <- read.csv(text = system2("bin/tatee", c("predict", files[3], files[2], "--interval"), TRUE, FALSE))
  truth <- d$effect[test]
  c(sqrt(mean((p$effect - truth)^2)), mean(p$lower <= truth & truth <= p$upper), time[["user.child"]] + time[["sys.child"]])
}

theirs <- function(d) {
  time <- system.time(forest <- suppressWarnings(d$forest()))
  c(sqrt(mean((predict(forest, d$x[test, ])$predictions - d$effect[test])^2)), time[["user.self"]])
}

kinds <- list(
  dose = list(dose, surfaces), instrument = list(instrument, surfaces),
  uneven = list(function(design) instrument(design, uneven = 1), surfaces), survival = list(survival, censorings)
)
for (name in if (argument(3, "all") == "all") names(kinds) else arguments[3]) {
  results <- NULL
  for (seed in seeds) for (design in kinds[[name]][[2]]) {
    set.seed(seed + sum(utf8ToInt(design)) * 10000)
    d <- kinds[[name]][[1]](design)
    results <- rbind(results, c(ours(d), theirs(d)))
    message(name, " ", design, " ", seed, ": ", paste(signif(results[nrow(results), ], 3), collapse = " "))
  }
  m <- colMeans(results)
  cat(sprintf("| %s | %d | %.4f | %.4f | %.2f | %.1f%% | %.1f | %.1f |\n", name, nrow(results), m[1], m[4], m[1] / m[4], 100 * m[2], m[3], m[5]))
}
