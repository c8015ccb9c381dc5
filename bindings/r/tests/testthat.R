library(testthat)
library(grn)

test_check("grn")
