# Writes grf's simulation designs as three suites for bench/accuracy, and scores grf's causal forest on them.
#
#     Rscript bench/field.R FOLDER [FIRST_SEED [SEEDS [SUITE]]]
#
# The effect's standard deviation is a tenth of the noise's in field-weak, and half of it in field-strong.
# field-binary takes field-strong's means for log-odds, with about one event in ten rows.
library(grf)

arguments <- commandArgs(TRUE)
argument <- function(k, default) if (length(arguments) >= k) arguments[k] else default
seeds <- seq(as.integer(argument(2, 7001)), length.out = as.integer(argument(3, 3)))
suites <- argument(4, c("field-weak", "field-strong", "field-binary"))
designs <- c("simple", "aw1", "aw2", "aw3", "aw3reverse", "ai1", "ai2", "nw1", "nw2", "nw3", "nw4")
train <- 1:1600
test <- 1601:2600

simulate <- function(suite, design, seed) {
  set.seed(1000 * seed + which(designs == design))
  d <- generate_causal_data(max(test), 10, dgp = design, sigma.tau = if (suite == "field-weak") 0.1 else 0.5)
  d$X <- signif(d$X, 7)
  colnames(d$X) <- paste0("x", 1:10)
  if (suite == "field-binary") {
    untreated <- d$m - d$e * d$tau - mean(d$m) - 2.6
    d$Y <- rbinom(length(d$W), 1, plogis(untreated + d$W * d$tau))
    d$tau <- plogis(untreated + d$tau) - plogis(untreated)
  }
  d
}

save <- function(d, folder) {
  dir.create(folder, recursive = TRUE, showWarnings = FALSE)
  tables <- list(train = cbind(t = d$W, y = d$Y, d$X)[train, ], test = d$X[test, ], truth = cbind(effect = d$tau[test]))
  for (name in names(tables)) write.csv(tables[[name]], file.path(folder, paste0(name, ".csv")), row.names = FALSE)
}

score <- function(d) {
  time <- system.time(forest <- causal_forest(d$X[train, ], d$Y[train], d$W[train], seed = 1, num.threads = 1))
  c(sqrt(mean((predict(forest, d$X[test, ])$predictions - d$tau[test])^2)), time[["user.self"]])
}

for (suite in suites) {
  scores <- NULL
  for (seed in seeds) for (design in designs) {
    d <- simulate(suite, design, seed)
    save(d, file.path(arguments[1], suite, paste0(design, "-", seed)))
    scores <- rbind(scores, score(d))
  }
  cat(sprintf("%s: grf has the mean root PEHE %.4f, in %.2f s a fit\n", suite, mean(scores[, 1]), mean(scores[, 2])))
}
