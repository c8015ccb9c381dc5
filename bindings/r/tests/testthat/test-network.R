network <- grn_infer(experiment$data, method = "ccit", quiet = TRUE)

test_that("evaluation counts the pairs in common", {
  pairs <- function(arcs) unique(paste(arcs$regulator, arcs$target))
  some <- network[network$lag > 0, ]
  figures <- grn_evaluate(some, experiment$truth)
  expect_equal(figures[["tp"]], length(intersect(pairs(some), pairs(experiment$truth))))
  expect_equal(figures[["fp"]], length(setdiff(pairs(some), pairs(experiment$truth))))
  expect_equal(grn_evaluate(network[0, ], experiment$truth, quiet = TRUE)[["tp"]], 0)
})

test_that("a written network reads back", {
  path <- tempfile(fileext = ".csv")
  grn_write(network, path)
  expect_equal(c(read.csv(path)), c(network))
})

test_that("igraph gets every gene and column", {
  skip_if_not_installed("igraph")
  graph <- igraph::as.igraph(network[2:3, ])
  expect_identical(igraph::V(graph)$name, attr(network, "genes"))
  expect_equal(unname(c(igraph::as_data_frame(graph))), unname(c(network[2:3, ])))
})

test_that("the plot names the genes", {
  skip_if_not_installed("igraph")
  drawn <- function(...) {
    path <- tempfile()
    pdf(path, compress = FALSE, useKerning = FALSE)
    plot(...)
    dev.off()
    readLines(path, warn = FALSE)
  }
  shows <- function(lines, text) any(grepl(text, lines, fixed = TRUE, useBytes = TRUE))
  expect_true(shows(drawn(network), network$target[1]))
  expect_true(shows(drawn(network, top = 2), "The first 2 of"))
  expect_true(shows(drawn(network[0, ]), "No arcs"))
})
