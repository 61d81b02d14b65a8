# Writes the outcome files of ACIC 2016's 77 settings, with the organisers' simulator.
#
#     Rscript -e 'remotes::install_github("vdorie/aciccomp/2016@282d26659b2d3d6fd060dde6d32feeb8f1e8ab5a")'
#     Rscript scripts/acic2016.R "$TATEE_DATA"
#
# Run it from the root of the repository. The manifest's file names give each setting's replicate.
folder <- commandArgs(TRUE)[1]
stopifnot("name the data folder" = !is.na(folder) && nzchar(folder))
suppressWarnings(RNGkind(sample.kind = "Rounding")) # R's sampler in 2016

for (file in grep("^acic2016/settings/", read.csv("tatee/datasets/manifest.csv")$file, value = TRUE)) {
  numbers <- as.integer(regmatches(file, regexec("setting(\\d+)_rep(\\d+)", file))[[1]][2:3])
  d <- aciccomp2016::dgp_2016(aciccomp2016::input_2016, numbers[1], numbers[2])
  path <- file.path(folder, file)
  dir.create(dirname(path), recursive = TRUE, showWarnings = FALSE)
  write.csv(data.frame(z = d$z, y0 = d$y.0, y1 = d$y.1, mu0 = d$mu.0, mu1 = d$mu.1, e = d$e), gzfile(path), row.names = FALSE)
  message(path)
}
