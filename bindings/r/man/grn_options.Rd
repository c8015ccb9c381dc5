\name{grn_options}
\alias{grn_options}
\alias{grn_components}
\title{List Methods, Their Parts and Their Options}
\description{These tables come from the library's own declarations.}
\usage{
grn_components(kind = NULL)
grn_options(component = NULL)
}
\arguments{
\item{kind}{The kinds to list, such as \code{"method"}, \code{"scorer"} or \code{"search"}.}
\item{component}{The components whose options to list, such as \code{"bdeu"} or \code{"simulate"}.}
}
\value{A data frame with a row, and a line of help, for each component or option.}
\examples{
grn_components("method")
grn_options("bdeu")
}
