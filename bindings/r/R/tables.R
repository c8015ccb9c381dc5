is_path <- function(value) {
  is.character(value) && length(value) == 1 && is.null(dim(value)) && !is.na(value)
}

# Blocks are vectors of text, and vectors or matrices of doubles; `headings` is NULL for no header.
as_table <- function(data, name = NULL) {
  if (is.data.frame(data)) {
    blocks <- lapply(data, as_block)
    labels <- if (.row_names_info(data) > 0) row.names(data)
  } else if (length(dim(data)) == 2) {
    data <- as.matrix(data)
    if (!is.numeric(data) && !is.logical(data)) fail("a matrix must hold numbers")
    if (!is.double(data)) storage.mode(data) <- "double"
    blocks <- list(data)
    labels <- rownames(data)
  } else {
    fail("expected a path, a matrix or a data frame, not a ", class(data)[1])
  }
  headings <- colnames(data)
  if (!is.null(labels)) {
    blocks <- c(list(labels), blocks)
    if (!is.null(headings)) headings <- c("", headings)
  }
  list(blocks = blocks, headings = headings, name = name)
}

as_block <- function(column) {
  if (!is.null(dim(column)) || is.list(column)) fail("a column of a data frame must be a vector")
  if (is.numeric(column) || is.logical(column)) as.double(column) else as.character(column)
}

as_source <- function(value) {
  if (is_path(value)) path.expand(value) else as_table(value)
}

# The names that rows keep after subsetting are no part of a network.
as_arcs <- function(value) {
  if (is.data.frame(value) && is.integer(attr(value, "row.names"))) row.names(value) <- NULL
  as_source(value)
}

as_sources <- function(data) {
  if (length(data) == 0) fail("the data is empty")
  is_list <- is.null(dim(data)) && (is.list(data) || is.character(data))
  if (!is_list) {
    return(list(as_table(data)))
  }
  if (all(vapply(data, is_path, TRUE))) {
    return(path.expand(unlist(data)))
  }
  names <- if (is.null(names(data))) as.character(seq_along(data)) else names(data)
  Map(as_table, data, names)
}
