# Usage: Rscript praznik.R TABLE MAX_PARENTS. Prints the CPU seconds, then one arc a line.
arguments <- commandArgs(trailingOnly = TRUE)
levels <- t(read.delim(arguments[1], row.names = 1))
as_factors <- function(rows) as.data.frame(lapply(as.data.frame(levels[rows, ]), factor))
before <- as_factors(-nrow(levels))
after <- as_factors(-1)

select <- function(target) {
  names(praznik::CMI(before, after[[target]], as.integer(arguments[2]), threads = 1)$selection)
}
seconds <- system.time(chosen <- sapply(names(after), select, simplify = FALSE))
cat(seconds[["user.self"]] + seconds[["sys.self"]], "\n")
for (target in names(chosen)) {
  for (regulator in setdiff(chosen[[target]], target)) cat(regulator, target, "\n")
}
