grn_infer <- function(data, ..., quiet = FALSE, progress = NULL) {
  sources <- as_sources(data)
  infer <- function(session) .Call(c_infer, session, sources)
  new_network(with_session(list(...), infer, quiet, progress))
}

grn_scorer <- function(score, needs_levels = FALSE, uses_times = FALSE,
                       log_probability_factor = NA) {
  structure(
    match.fun(score),
    needs_levels = isTRUE(needs_levels),
    uses_times = isTRUE(uses_times),
    factor = as.double(log_probability_factor),
    class = c("grn_scorer", "function")
  )
}

grn_simulate <- function(..., quiet = FALSE) {
  made <- with_session(list(...), function(session) .Call(c_simulate, session), quiet)
  names(made$data) <- c("series", "time", made$truth$genes)
  list(data = list2DF(made$data), truth = new_network(made$truth))
}

grn_evaluate <- function(network, gold, ..., quiet = FALSE) {
  evaluate <- function(session) .Call(c_evaluate, session, as_arcs(network), as_arcs(gold))
  with_session(list(...), evaluate, quiet)
}

grn_write <- function(network, path, ...) {
  if (!is_path(path)) fail("the path must be one string")
  write <- function(session) .Call(c_write_network, session, as_arcs(network), path.expand(path))
  with_session(list(...), write)
  invisible(network)
}
