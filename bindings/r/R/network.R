new_network <- function(fields) {
  structure(
    list2DF(fields$arcs),
    genes = fields$genes,
    notes = fields$notes,
    score = fields$score,
    arcs_by_chance = fields$arcs_by_chance,
    class = c("grn_network", "data.frame")
  )
}

grn_igraph <- function(network) {
  if (!requireNamespace("igraph", quietly = TRUE)) fail("this needs the package 'igraph'")
  genes <- unique(c(attr(network, "genes"), network$regulator, network$target))
  ends <- match(rbind(network$regulator, network$target), genes)
  graph <- igraph::make_empty_graph(0)
  graph <- igraph::add_vertices(graph, length(genes), name = genes)
  fields <- setdiff(names(network), c("regulator", "target"))
  igraph::add_edges(graph, ends, attr = as.list(network)[fields])
}

as.igraph.grn_network <- function(x, ...) { # nolint: object_name_linter. igraph names the generic.
  grn_igraph(x)
}

plot.grn_network <- function(x, top = 100, ...) {
  if (nrow(x) == 0) {
    graphics::plot.new()
    graphics::title("No arcs")
    return(invisible(x))
  }
  arcs <- utils::head(x, top)
  graph <- grn_igraph(structure(arcs, genes = NULL))
  colors <- c(represses = "#D55E00", other = "#777777", activates = "#0072B2")
  style <- list(
    main = if (nrow(arcs) < nrow(x)) sprintf("The first %d of %d arcs", nrow(arcs), nrow(x)),
    layout = igraph::layout_with_fr(graph, weights = NA),
    vertex.color = "#F4F4F4",
    vertex.label.color = "black",
    vertex.label.family = "sans",
    vertex.size = min(20, 100 / sqrt(igraph::vcount(graph))),
    edge.color = colors[arcs$sign + 2],
    edge.label = ifelse(arcs$lag > 0, arcs$lag, NA),
    edge.label.family = "sans",
    edge.arrow.mode = 2 * arcs$directed,
    edge.arrow.size = 0.5
  )
  do.call(plot, c(list(graph), utils::modifyList(style, list(...))))
  invisible(x)
}
