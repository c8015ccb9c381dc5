data <- experiment$data

climb <- function(...) {
  grn_infer(data, method = "ccit", min_lag = 1, max_lag = 2, ..., quiet = TRUE)
}

test_that("a scorer in R matches the built-in one", {
  n_log_n <- function(keys) {
    counts <- tabulate(match(keys, keys))
    sum(counts * log(pmax(counts, 1)))
  }
  bic <- function(family) {
    configurations <- c(family$x %*% 3^seq_along(family$parents))
    n_log_n(configurations + family$y) - n_log_n(configurations) -
      3^length(family$lags) * log(length(family$y))
  }
  own <- climb(score = grn_scorer(bic, needs_levels = TRUE), discretize = "quantile", threads = 2)
  builtin <- climb(score = "bic", discretize = "quantile")
  expect_gt(nrow(builtin), 0)
  expect_equal(c(own[1:3]), c(builtin[1:3]))
  expect_equal(attr(own, "score"), attr(builtin, "score"))
})

test_that("errors and jumps wait until the library has returned", {
  mine <- errorCondition("mine", class = "my_error")
  expect_error(climb(score = function(family) stop(mine)), class = "my_error")
  expect_identical(callCC(function(leave) climb(score = function(family) leave(7))), 7)
  expect_error(climb(score = function(family) "a"), "one number")
  expect_error(climb(score = function(family) NaN), class = "grn_error")
  expect_error(climb(progress = function(stage, done) stop("enough")), "enough")
})

test_that("a jump frees the library's memory", {
  skip_if_not(file.exists("/proc/self/statm"))
  megabytes <- function() {
    gc()
    scan("/proc/self/statm", quiet = TRUE)[2] / 256
  }
  values <- matrix(seq_len(2e5) %% 97.5, ncol = 20)
  jump <- function() {
    try(arcs_of(values, method = "ccit", score = function(family) stop("leave")), silent = TRUE)
  }
  replicate(5, jump())
  before <- megabytes()
  expect_match(replicate(50, jump()), "leave")
  expect_lt(megabytes() - before, 20)
})

test_that("a scorer survives collections and nested calls", {
  nested <- function(family) {
    if (length(family$parents) == 0 && family$target == "G1") {
      gc()
      try(climb(score = function(family) stop("inner")), silent = TRUE)
    }
    sum(family$parents == "G2" & family$lags == 2) - length(family$parents) / 2
  }
  network <- climb(score = nested)
  expect_identical(paste(network$regulator, network$lag), rep("G2 2", 7))
})
