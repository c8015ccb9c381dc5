\name{grn_simulate}
\alias{grn_simulate}
\alias{grn_evaluate}
\title{Simulate Data and Evaluate a Network}
\description{Makes time series from a known network, and compares another network with it.}
\usage{
grn_simulate(..., quiet = FALSE)
grn_evaluate(network, gold, ..., quiet = FALSE)
}
\arguments{
\item{network, gold}{Data frames of arcs, or paths. Every arc of \code{network} counts as called.}
\item{...}{Options; see \code{grn_options("simulate")} and \code{grn_options("evaluate")}.}
\item{quiet}{Whether to hide the notes and the progress bar.}
}
\value{
\code{grn_simulate} gives a list of the \code{data}, with a row for each sample, and the network
\code{truth}. \code{grn_evaluate} gives a named vector with \code{precision}, \code{aupr} and more.
}
\examples{
experiment <- grn_simulate(seed = 1)
grn_evaluate(grn_infer(experiment$data), experiment$truth)
}
