\name{plot.grn_network}
\alias{plot.grn_network}
\alias{grn_igraph}
\alias{grn_write}
\title{Draw, Convert and Write a Network}
\description{
In the plot, blue arcs activate, orange ones repress, and numbers are lags. \code{grn_igraph}, which
is also the method for \code{igraph::as.igraph}, keeps all genes and every column. Both need
\pkg{igraph}.
}
\usage{
\method{plot}{grn_network}(x, top = 100, ...)
grn_igraph(network)
grn_write(network, path, ...)
}
\arguments{
\item{x, network}{A result of \code{\link{grn_infer}}, or some of its rows.}
\item{top}{The most arcs to draw.}
\item{path}{A file whose extension picks the format: tsv, csv, sif, graphml or dot.}
\item{...}{Arguments of \code{igraph::plot.igraph}, or for \code{grn_write} options.}
}
\value{\code{grn_igraph} gives a directed graph; the others give the network, invisibly.}
\examples{
network <- grn_simulate()$truth
grn_write(network, tempfile(fileext = ".graphml"))
if (requireNamespace("igraph", quietly = TRUE)) plot(network)
}
