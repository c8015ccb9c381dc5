test_that("each method gives the command's network", {
  command <- from_checkout("GRN")
  path <- file.path(from_checkout("GRN_ROOT"), "examples", "data", "expression.tsv")
  table <- read.delim(path, row.names = 1, check.names = FALSE)
  for (method in grn_components("method")$name) {
    printed <- system2(command, c("infer", shQuote(path), "-q", "--method", method), stdout = TRUE)
    found <- arcs_of(path, method = method)
    expected <- read.delim(text = printed, colClasses = vapply(found, class, ""))
    expect_equal(found, c(expected), tolerance = 1e-14, label = method)
    expect_equal(arcs_of(table, method = method), found, label = method)
  }
})

test_that("the package has the library's version", {
  printed <- system2(from_checkout("GRN"), "--version", stdout = TRUE)
  expect_match(printed, paste("grn", packageVersion("grn")), fixed = TRUE)
})

test_that("the tutorial runs", {
  root <- from_checkout("GRN_ROOT")
  lines <- readLines(file.path(root, "docs", "r.md"))
  fences <- matrix(grep("^```", lines), nrow = 2)
  fences <- fences[, lines[fences[1, ]] == "```r"]
  code <- lines[unlist(Map(seq, fences[1, ] + 1, fences[2, ] - 1))]
  folder <- tempfile()
  dir.create(folder)
  file.symlink(file.path(root, "examples"), folder)
  before <- setwd(folder)
  on.exit(setwd(before))
  tutorial <- new.env()
  suppressMessages(eval(parse(text = code), tutorial))
  expect_gt(nrow(tutorial$network), 0)
  expect_gt(nrow(tutorial$own), 0)
})

test_that("every form of the data gives the same network", {
  wide <- experiment$data
  expected <- arcs_of(wide, method = "ccit")
  expect_gt(length(expected$regulator), 0)
  genes <- t(as.matrix(wide[-(1:2)]))
  colnames(genes) <- paste0(wide$series, ":", wide$time)
  path <- tempfile(fileext = ".csv")
  write.csv(format(genes, digits = 17), path)
  forms <- list(
    path = path,
    matrix = genes,
    transposed = t(genes),
    frame = as.data.frame(genes),
    factors = transform(wide, series = factor(series), time = as.integer(time)),
    list = split(wide[-1], wide$series),
    long = data.frame(wide[1:2], gene = rep(rownames(genes), each = nrow(wide)),
                      value = c(t(genes)))
  )
  for (name in names(forms)) {
    expect_equal(arcs_of(forms[[name]], method = "ccit"), expected, label = name)
  }
})

test_that("genes are in columns unless the rows have names", {
  values <- unname(as.matrix(experiment$data[1:21, -(1:2)]))
  genes_of <- function(...) attr(grn_infer(..., method = "ccit", quiet = TRUE), "genes")
  expect_length(genes_of(values), 8)
  expect_length(genes_of(t(values), genes_in = "rows"), 8)
  names <- c("NA", "007", "1e3", "a,b", "=SUM(1)", "<b>&\"", "\u0394lac", "#x")
  expect_identical(genes_of(structure(t(values), dimnames = list(names, NULL))), names)
})

test_that("options take vectors, data frames and files", {
  path <- tempfile()
  writeLines("G2", path)
  required <- data.frame(regulator = c("G1", "G2"), target = c("G2", "G5"), lag = 2)[2, ]
  for (regulators in list("G2", path, factor("G2"), data.frame(gene = "G2"))) {
    found <- arcs_of(
      experiment$data,
      method = "ccit", regulators = regulators, required_arcs = required, max.lag = 2, seed = NULL
    )
    expect_setequal(found$regulator, "G2")
    expect_true(any(found$target == "G5" & found$lag == 2))
  }
})

test_that("failures name their cause", {
  data <- experiment$data
  refuses <- function(call, saying) {
    expect_error(suppressMessages(call), saying, class = "grn_error")
  }
  refuses(grn_infer(data, maxlag = 1), "no option 'maxlag'")
  refuses(grn_infer(data, max_lag = 1:2), "length 2")
  refuses(grn_infer(data, max_lag = NA), "max-lag")
  refuses(grn_infer(data, max_lag = 1, max.lag = 2), "twice")
  refuses(grn_infer(data, "ccit"), "needs a name")
  refuses(grn_infer(data, method = "magic"), "choose from")
  refuses(grn_infer(1:5), "not a integer")
  refuses(grn_infer(list()), "empty")
  refuses(grn_infer(matrix("a")), "numbers")
  refuses(grn_infer("absent.tsv"), "absent.tsv")
  data$G3[5] <- Inf
  refuses(grn_infer(data), "G3")
})

test_that("notes are messages unless quiet", {
  data <- experiment$data
  data$G3[5] <- NA
  expect_match(capture_messages(grn_infer(data, method = "ccit")), "missing", all = FALSE)
  expect_silent(network <- grn_infer(data, method = "ccit", quiet = TRUE))
  expect_match(attr(network, "notes"), "missing", all = FALSE)
})

test_that("an interrupt stops the work", {
  interrupt <- function(stage, done) {
    if (stage != "reading") tools::pskill(Sys.getpid(), tools::SIGINT)
  }
  outcome <- tryCatch(
    arcs_of(experiment$data, method = "ccit", bootstrap = 1e5, progress = interrupt),
    interrupt = function(condition) "stopped"
  )
  expect_identical(outcome, "stopped")
})

test_that("the catalog lists options with their help", {
  expect_identical(grn_options("bdeu")[c("name", "type")], data.frame(name = "ess", type = "real"))
  expect_false(anyNA(grn_options()[c("type", "help")]))
})
