# Checks ARACNE, CLR and MRNET against the package parmigene, on one matrix of mutual information.
# Usage: Rscript parmigene.R GRN [GENES]
arguments <- commandArgs(trailingOnly = TRUE)
gene_count <- if (length(arguments) > 1) as.integer(arguments[2]) else 200
sample_count <- 500
tolerance <- 1e-9

# Each gene follows up to two earlier ones.
set.seed(1)
values <- matrix(rnorm(gene_count * sample_count), gene_count)
for (gene in 2:gene_count) {
  parents <- sample.int(gene - 1, min(gene - 1, sample.int(3, 1) - 1))
  drive <- colSums(values[parents, , drop = FALSE])
  values[gene, ] <- scale(values[gene, ] + drive)
}
dimnames(values) <- list(sprintf("G%05d", seq_len(gene_count)), seq_len(sample_count))
table_path <- tempfile(fileext = ".tsv")
write.table(values, table_path, sep = "\t", quote = FALSE, col.names = NA)

# Many levels make equal values rare, which the two programs might order differently.
grn_matrix <- function(...) {
  words <- c("matrix", table_path, "--quiet", "--discretize quantile --levels 8", ...)
  result <- as.matrix(read.delim(text = system2(arguments[1], words, stdout = TRUE), row.names = 1))
  diag(result) <- 0
  unname(result)
}

agrees <- function(name, ours, theirs) {
  difference <- max(abs(ours - theirs))
  cat(sprintf(
    "%-40s %6d pairs here, %6d there, greatest difference %.1e\n",
    name, sum(ours > 0) / 2, sum(theirs > 0) / 2, difference
  ))
  difference < tolerance
}

# parmigene departs from the published CLR: it counts the zero diagonal in each gene's background,
# divides by n, and squares each z-score once more. So each program is checked against its own form
# of one formula.
clr_formula <- function(information, as_parmigene) {
  z <- t(vapply(seq_len(gene_count), function(gene) {
    background <- if (as_parmigene) information[gene, ] else information[gene, -gene]
    divisor <- length(background) - !as_parmigene
    deviation <- sqrt(sum((background - mean(background))^2) / divisor)
    pmax(0, (information[gene, ] - mean(background)) / deviation)
  }, numeric(gene_count)))
  if (as_parmigene) z <- z^2
  sqrt(z^2 + t(z)^2)
}

information <- grn_matrix()
our_clr <- grn_matrix("--method clr")
their_clr <- parmigene::clr(information)
results <- c(
  agrees(
    "ARACNE, additive",
    grn_matrix("--method aracne --dpi-margin 0.01"), parmigene::aracne.a(information, 0.01)
  ),
  agrees(
    "ARACNE, multiplicative",
    grn_matrix("--method aracne --dpi-tolerance 0.15"), parmigene::aracne.m(information, 0.15)
  ),
  agrees(
    "MRNET",
    grn_matrix("--method mrnet --max-picks", gene_count), parmigene::mrnet(information)
  ),
  agrees("CLR and the published formula", our_clr, clr_formula(information, FALSE)),
  agrees("parmigene's CLR and its own formula", their_clr, clr_formula(information, TRUE))
)
cat(sprintf(
  "rank correlation of the two CLRs: %.3f\n",
  cor(our_clr[upper.tri(our_clr)], their_clr[upper.tri(their_clr)], method = "spearman")
))
quit(status = as.integer(!all(results)))
