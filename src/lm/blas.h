/* Matrix products from the optional CBLAS, on the calling thread alone. */
#pragma once

#include "base/error.h"

/* Row-major, without gaps. */
typedef struct {
    float *values;
    int rows;
    int columns;
} Matrix;

typedef enum { PRODUCT_AB, PRODUCT_A_BT, PRODUCT_AT_B } ProductForm;

typedef struct Blas Blas;

/* Fails if the program was built without a CBLAS or the library is gone. Release with g_free(). */
Blas *blas_open(GError **error);
/* Adds the product of `a` and `b`, one of them transposed as `form` says, to `sum`. */
void blas_add_product(const Blas *blas, ProductForm form, Matrix a, Matrix b, Matrix sum);

static inline float *matrix_row(Matrix matrix, gsize row)
{
    return matrix.values + row * matrix.columns;
}

static inline Matrix matrix_rows(Matrix matrix, int first, int count)
{
    return (Matrix){matrix_row(matrix, first), count, matrix.columns};
}

static inline gsize matrix_size(Matrix matrix)
{
    return (gsize)matrix.rows * matrix.columns;
}
