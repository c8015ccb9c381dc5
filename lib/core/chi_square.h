#ifndef GRN_CORE_CHI_SQUARE_H
#define GRN_CORE_CHI_SQUARE_H

/* The value that a chi-square variable stays below with this probability, which lies strictly
 * between 0 and 1. Good to about 12 digits. 0 for no degrees of freedom. */
double grn_chi_square_quantile(double probability, double degrees);

#endif
