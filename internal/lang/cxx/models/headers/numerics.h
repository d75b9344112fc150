// Eigen's dense types. An expression or a block of one stands as a value of its type, so a write to a block is not seen.
#model eigen
#when c++
#header Eigen/* eigen3/Eigen/* unsupported/Eigen/*
#needs stddef
#define EIGEN_$(MAKE_ALIGNED_OPERATOR_NEW ALIGN16 ALIGN32 ALIGN64 ALIGN_MAX UNUSED DEPRECATED DONT_INLINE)
#define EIGEN_$(MAKE_ALIGNED_OPERATOR_NEW_IF MAKE_ALIGNED_OPERATOR_NEW_IF_VECTORIZABLE_FIXED_SIZE DEFINE_STL_VECTOR_SPECIALIZATION STATIC_ASSERT)(...)
#define EIGEN_$(STRONG ALWAYS)_INLINE inline
#space HD
namespace Eigen {
typedef long Index;
enum { Dynamic = -1, ColMajor = 0, RowMajor = 1, AutoAlign = 0, DontAlign = 2, Unaligned = 0, Aligned = 16 };
#for D in Matrix; Array
template <class T, int Rows, int Columns, int Options = 0, int MostRows = Rows, int MostColumns = Columns> class @dense $D {
public:
  typedef T Scalar;
  $D();
  template <class... A> $D(const A &...);
  @element T &$(operator[] coeffRef)(Index);
  @element T &coeffRef(Index, Index);
  @element const T &$(operator[] coeff)(Index) const;
  @element const T &coeff(Index, Index) const;
  @element T &operator()(Index);
  @element T &operator()(Index, Index);
  @element const T &operator()(Index) const;
  @element const T &operator()(Index, Index) const;
#for N I in x, 0; y, 1; z, 2; w, 3
  @element("$I") T &$N();
  @element("$I") const T &$N() const;
#end
  @element T *data();
  @element const T *data() const;
  @extent Index $(rows cols size)() const;
  T $(norm squaredNorm stableNorm sum prod mean trace determinant value)() const;
  template <class... A> T $(minCoeff maxCoeff)(A...) const;
  bool $(hasNaN allFinite any all)() const;
  template <class M> T dot(const M &) const;
  $D $(normalized eval inverse abs cwiseAbs cwiseSqrt cwiseInverse square sqrt exp log operator-)() const;
  template <class M> $D $(operator+ operator- operator* operator/ cross cwiseProduct cwiseQuotient cwiseMin cwiseMax)(const M &) const;
  template <class U> $D<U, Rows, Columns> cast() const;
  @accessor $D &noalias();
  void $(normalize transposeInPlace)();
  template <class... A> $D &$(setZero setOnes setConstant setIdentity setRandom)(A...);
  template <class... A> void $(resize conservativeResize fill)(A...);
  template <class... A> static $D $(Zero Ones Constant Identity)(A...);
  template <int... N, class... A> @accessor $D $(row col block segment head tail topRows bottomRows leftCols rightCols topLeftCorner)(A...) const;
  @accessor $D $(transpose adjoint array matrix diagonal asDiagonal rowwise colwise)() const;
};
template <class T, int Rows, int Columns, int O, int R, int C> $D<T, Rows, Columns, O, R, C> operator*(double, const $D<T, Rows, Columns, O, R, C> &);
#end
#for S T in d, double; f, float; i, int
#for N L in 2, 2; 3, 3; 4, 4; X, Dynamic
typedef Matrix<$T, $L, $L> Matrix$N$S;
typedef Matrix<$T, $L, 1> Vector$N$S;
typedef Matrix<$T, 1, $L> RowVector$N$S;
typedef Array<$T, $L, 1> Array$N$S;
typedef Array<$T, $L, $L> Array$N$N$S;
#end
#end
}

// The C interface of BLAS.
#model cblas
#header cblas.h mkl.h mkl_cblas.h gsl/gsl_cblas.h
#needs stddef
typedef enum CBLAS_ORDER { CblasRowMajor = 101, CblasColMajor } CBLAS_ORDER, CBLAS_LAYOUT;
typedef enum CBLAS_TRANSPOSE { CblasNoTrans = 111, CblasTrans, CblasConjTrans } CBLAS_TRANSPOSE;
typedef enum CBLAS_UPLO { CblasUpper = 121, CblasLower } CBLAS_UPLO;
typedef enum CBLAS_DIAG { CblasNonUnit = 131, CblasUnit } CBLAS_DIAG;
typedef enum CBLAS_SIDE { CblasLeft = 141, CblasRight } CBLAS_SIDE;
#for P T in s, float; d, double
$T cblas_$Pdot(int, const $T *, int, const $T *, int);
$T cblas_$P$(nrm2 asum)(int, const $T *, int);
size_t cblas_i$Pamax(int, const $T *, int);
void cblas_$Pscal(int, $T, $T *, int);
void cblas_$Pswap(int, $T *, int, $T *, int);
void cblas_$Pcopy(int, const $T *, int, $T *, int);
void cblas_$Paxpy(int, $T, const $T *, int, $T *, int);
void cblas_$Pgemv(CBLAS_LAYOUT, CBLAS_TRANSPOSE, int, int, $T, const $T *, int, const $T *, int, $T, $T *, int);
void cblas_$Psymv(CBLAS_LAYOUT, CBLAS_UPLO, int, $T, const $T *, int, const $T *, int, $T, $T *, int);
void cblas_$Pger(CBLAS_LAYOUT, int, int, $T, const $T *, int, const $T *, int, $T *, int);
void cblas_$P$(trmv trsv)(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, CBLAS_DIAG, int, const $T *, int, $T *, int);
void cblas_$Pgemm(CBLAS_LAYOUT, CBLAS_TRANSPOSE, CBLAS_TRANSPOSE, int, int, int, $T, const $T *, int, const $T *, int, $T, $T *, int);
void cblas_$Psymm(CBLAS_LAYOUT, CBLAS_SIDE, CBLAS_UPLO, int, int, $T, const $T *, int, const $T *, int, $T, $T *, int);
void cblas_$Psyrk(CBLAS_LAYOUT, CBLAS_UPLO, CBLAS_TRANSPOSE, int, int, $T, const $T *, int, $T, $T *, int);
void cblas_$P$(trmm trsm)(CBLAS_LAYOUT, CBLAS_SIDE, CBLAS_UPLO, CBLAS_TRANSPOSE, CBLAS_DIAG, int, int, $T, const $T *, int, $T *, int);
#end
void cblas_$(c z)axpy(int, const void *, const void *, int, void *, int);
void cblas_$(c z)copy(int, const void *, int, void *, int);
void cblas_$(c z)gemv(CBLAS_LAYOUT, CBLAS_TRANSPOSE, int, int, const void *, const void *, int, const void *, int, const void *, void *, int);
void cblas_$(c z)gemm(CBLAS_LAYOUT, CBLAS_TRANSPOSE, CBLAS_TRANSPOSE, int, int, int, const void *, const void *, int, const void *, int, const void *, void *, int);

// The C interface of LAPACK.
#model lapacke
#header lapacke.h mkl.h mkl_lapacke.h
#values LAPACK_ROW_MAJOR=101 LAPACK_COL_MAJOR=102
typedef int lapack_int;
#for P T in s, float; d, double
int LAPACKE_$Pgetrf(int, int, int, $T *, int, int *);
int LAPACKE_$Pgetri(int, int, $T *, int, const int *);
int LAPACKE_$Pgetrs(int, char, int, int, const $T *, int, const int *, $T *, int);
int LAPACKE_$Pgesv(int, int, int, $T *, int, int *, $T *, int);
int LAPACKE_$P$(potrf potri)(int, char, int, $T *, int);
int LAPACKE_$Ppotrs(int, char, int, int, const $T *, int, $T *, int);
int LAPACKE_$Pposv(int, char, int, int, $T *, int, $T *, int);
int LAPACKE_$Pgeqrf(int, int, int, $T *, int, $T *);
int LAPACKE_$Pgels(int, char, int, int, int, $T *, int, $T *, int);
int LAPACKE_$P$(syev syevd)(int, char, char, int, $T *, int, $T *);
int LAPACKE_$Pgesvd(int, char, char, int, int, $T *, int, $T *, $T *, int, $T *, int, $T *);
#end

// The x86 intrinsics that touch memory, and the most common others.
#model x86_simd
#header immintrin.h x86intrin.h xmmintrin.h emmintrin.h pmmintrin.h tmmintrin.h smmintrin.h nmmintrin.h
#needs stddef
@allocates("malloc") void *_mm_malloc(size_t size, size_t);
@frees("malloc") void _mm_free(void *pointer);
#for M W B in _mm, 128, 16; _mm256, 256, 32; _mm512, 512, 64
typedef long long __m$Wi __attribute__((vector_size($B)));
#for S T V in ps, float, __m$W; pd, double, __m$Wd
typedef $T $V __attribute__((vector_size($B)));
@reads("0") $V $M_$(load loadu)_$S(const $T *);
@writes("0") void $M_$(store storeu stream)_$S($T *, $V);
$V $M_set1_$S($T);
$V $M_setzero_$S(void);
$V $M_sqrt_$S($V);
$V $M_$(add sub mul div min max and or xor andnot)_$S($V, $V);
$V $M_$(fmadd fmsub fnmadd)_$S($V, $V, $V);
#end
@reads("0") __m$Wi $M_$(load loadu)_si$W(const void *);
@writes("0") void $M_$(store storeu stream)_si$W(void *, __m$Wi);
__m$Wi $M_setzero_si$W(void);
__m$Wi $M_set1_epi$(8 16 32)(int);
__m$Wi $M_$(add sub)_epi$(8 16 32 64)(__m$Wi, __m$Wi);
#end
