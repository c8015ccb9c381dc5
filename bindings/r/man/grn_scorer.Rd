\name{grn_scorer}
\alias{grn_scorer}
\title{Write a Scorer}
\description{
Makes a function the option \code{score} of \code{\link{grn_infer}}, with any search.
}
\usage{
grn_scorer(score, needs_levels = FALSE, uses_times = FALSE,
           log_probability_factor = NA)
}
\arguments{
\item{score}{A function of a list with the names \code{target} and \code{parents}, the parents'
  \code{lags}, the target's values \code{y}, and a matrix \code{x} of each parent's values at its
  lag. It returns one number: higher is better, and \code{-Inf} forbids the set.}
\item{needs_levels}{Whether the data must be discretized to the levels 0, 1, \dots}
\item{uses_times}{Whether uneven times may stay as they are.}
\item{log_probability_factor}{What to multiply scores by to get log probabilities, if anything
  does. The search \code{"posterior"} needs it to calibrate its weights.}
}
\value{The function, marked with these traits. Its errors reach the caller unchanged.}
\examples{
bic <- function(family) {
  n <- length(family$y)
  residuals <- .lm.fit(cbind(1, family$x), family$y)$residuals
  -n / 2 * log(mean(residuals^2)) - ncol(family$x) / 2 * log(n)
}
data <- grn_simulate(gene_count = 5)$data
grn_infer(data, score = grn_scorer(bic), search = "hill-climb")
}
