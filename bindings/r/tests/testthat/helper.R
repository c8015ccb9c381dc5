experiment <- grn_simulate(gene_count = 8, series_count = 6, seed = 3)

arcs_of <- function(...) c(grn_infer(..., quiet = TRUE))

# `./dev test-bindings` names the command and the repository, which a built package does not have.
from_checkout <- function(variable) {
  testthat::skip_if_not(nzchar(Sys.getenv(variable)), paste(variable, "is not set"))
  Sys.getenv(variable)
}
