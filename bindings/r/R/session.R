fail <- function(...) {
  stop(errorCondition(paste0(...), class = "grn_error"))
}

# Appears on a terminal, once a call has run long enough to read it.
progress_bar <- function(is_wanted) {
  width <- 30
  due <- proc.time()[["elapsed"]] + 0.5
  is_shown <- FALSE
  list(
    draw = function(stage, done) {
      if (is_wanted && proc.time()[["elapsed"]] >= due) {
        filled <- strrep("#", floor(done * width))
        cat(sprintf("\r%-24s [%-*s] %3.0f%%", stage, width, filled, 100 * done), file = stderr())
        is_shown <<- TRUE
      }
    },
    hide = function() {
      if (is_shown) cat("\r", strrep(" ", width + 40), "\r", sep = "", file = stderr())
      is_shown <<- FALSE
    }
  )
}

# Calls `routine` with a session that has these options; see src/session.h.
with_session <- function(options, routine, quiet = FALSE, progress = NULL) {
  bar <- progress_bar(!quiet && (interactive() || isatty(stderr())))
  listener <- if (is.null(progress)) bar$draw else progress
  host <- list2env(list(
    fail = fail,
    progress = function(state) listener(state$stage, state$done),
    note = function(texts) {
      bar$hide()
      if (!quiet) for (text in texts) message("note: ", text)
    }
  ))
  session <- .Call(c_open_session, host)
  on.exit({
    .Call(c_close_session, session)
    bar$hide()
  })
  set_options(session, host, options)
  routine(session)
}

set_options <- function(session, host, options) {
  if (sum(nzchar(names(options))) < length(options)) fail("every option needs a name")
  names(options) <- chartr("_.", "--", names(options))
  for (name in names(options)[duplicated(names(options))]) fail("option '", name, "' is set twice")
  options <- options[!vapply(options, is.null, TRUE)]
  # Files and tables come last, since other options say how to read them.
  is_read <- vapply(names(options), function(name) is_source(name, options[[name]]), TRUE)
  for (name in names(options)[!is_read]) set_value(session, host, name, options[[name]])
  for (name in names(options)[is_read]) {
    convert <- if (identical(known$types[[name]], "network")) as_arcs else as_source
    .Call(c_read_option, session, name, convert(options[[name]]))
  }
}

is_source <- function(name, value) {
  type <- known$types[name]
  if (is.na(type)) fail("there is no option '", name, "'; grn_options() lists them")
  if (type == "genes") {
    return(is.data.frame(value) || (is_path(value) && utils::file_test("-f", value)))
  }
  type %in% c("dataset", "network", "table")
}

set_value <- function(session, host, name, value) {
  if (name == "score" && is.function(value)) {
    set_scorer(session, host, if (inherits(value, "grn_scorer")) value else grn_scorer(value))
  } else if (is.atomic(value) && known$types[[name]] %in% c("names", "genes")) {
    .Call(c_set_option, session, name, as.character(value))
  } else if (is.atomic(value) && length(value) == 1) {
    .Call(c_set_option, session, name, if (is.factor(value)) as.character(value) else value)
  } else {
    fail("option '", name, "' does not take this ", class(value)[1], " of length ", length(value))
  }
}

set_scorer <- function(session, host, scorer) {
  host$score <- scorer
  traits <- attributes(scorer)
  .Call(c_set_scorer, session, traits$needs_levels, traits$uses_times, traits$factor)
}
