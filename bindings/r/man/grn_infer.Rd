\name{grn_infer}
\alias{grn_infer}
\title{Infer a Gene Regulatory Network}
\description{
Finds which genes regulate which, with the lag and sign of each effect, from expression time series.
}
\usage{
grn_infer(data, ..., quiet = FALSE, progress = NULL)
}
\arguments{
\item{data}{A matrix, a data frame or a path, or a list of tables or of paths as further series of
  the same genes. A table is understood as its file would be, and a note says how: genes lie along
  the axis that holds no times, else in rows, or in columns if the rows have no names.}
\item{...}{Options, such as \code{method = "ccit"} or \code{max_lag = 1}; \code{\link{grn_options}}
  lists them. Where the command takes a file, give a path, a data frame or a vector of genes.
  \code{score} may be a function; see \code{\link{grn_scorer}}.}
\item{quiet}{Whether to hide the notes, which are messages, and the progress bar.}
\item{progress}{A function of the stage and the share that is done, to call in place of the bar.}
}
\value{
A data frame of class \code{grn_network}, with one arc a row, strongest first, and the columns
\code{regulator}, \code{target}, \code{lag}, \code{sign}, \code{weight}, \code{delay} and
\code{directed}. Its attributes are \code{genes}, \code{notes}, \code{score} and
\code{arcs_by_chance}. A failure is an error of class \code{grn_error}.
}
\seealso{\code{\link{plot.grn_network}}, \code{\link{grn_evaluate}}}
\examples{
experiment <- grn_simulate(seed = 1)
grn_infer(experiment$data)
}
