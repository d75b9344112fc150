// The C library, without its mathematics.
#model stddef
#header stddef.h stdarg.h features.h sys/cdefs.h
typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef struct { long double __largest; } max_align_t;
typedef __builtin_va_list va_list;
#define offsetof(type, member) __builtin_offsetof(type, member)
#define va_start(...) __builtin_va_start(__VA_ARGS__)
#define va_end(list) __builtin_va_end(list)
#define va_copy(to, from) __builtin_va_copy(to, from)
#define va_arg(list, type) __builtin_va_arg(list, type)
#when c
typedef int wchar_t;
#define NULL ((void *)0)
#when c++
#define NULL 0L

#model stdbool
#header stdbool.h
#values __bool_true_false_are_defined=1
#when c
#values bool=_Bool true=1 false=0

#model keywords
#header stdalign.h stdnoreturn.h iso646.h threads.h
#when c
#values alignas=_Alignas alignof=_Alignof thread_local=_Thread_local and=&& or=|| not=! xor=^ bitand=& bitor=| compl=~ not_eq=!=

#model stdint
#header stdint.h inttypes.h
#needs stddef
#for N S U in 8, signed char, unsigned char; 16, short, unsigned short; 32, int, unsigned; 64, long, unsigned long
typedef $S $(int int_least __int)$N_t;
typedef $U $(uint uint_least __uint u_int)$N_t;
#end
typedef signed char int_fast8_t;
typedef unsigned char uint_fast8_t;
typedef long $(int_fast16 int_fast32 int_fast64 intptr intmax)_t;
typedef unsigned long $(uint_fast16 uint_fast32 uint_fast64 uintptr uintmax)_t;
#values INT8_MIN=(-128) INT8_MAX=127 UINT8_MAX=255 INT16_MIN=(-32768) INT16_MAX=32767 UINT16_MAX=65535
#values INT32_MIN=(-2147483647-1) INT32_MAX=2147483647 UINT32_MAX=4294967295U
#values $(INT64 INTPTR INTMAX PTRDIFF)_MIN=(-9223372036854775807L-1)
#values $(INT64 INTPTR INTMAX PTRDIFF)_MAX=9223372036854775807L
#values $(UINT64 UINTPTR UINTMAX SIZE)_MAX=18446744073709551615UL
#define $(INT8 INT16 INT32 UINT8 UINT16)_C(n) n
#define UINT32_C(n) n##U
#define $(INT64 INTMAX)_C(n) n##L
#define $(UINT64 UINTMAX)_C(n) n##UL
#for C in d; i; u; o; x; X
#values $(PRI SCN)$C$(8 16 32)="$C"
#values $(PRI SCN)$C$(64 PTR MAX)="l$C"
#end

#model limits
#header limits.h float.h values.h
#values CHAR_BIT=8 CHAR_MIN=(-128) CHAR_MAX=127 SCHAR_MIN=(-128) SCHAR_MAX=127 UCHAR_MAX=255
#values SHRT_MIN=(-32768) SHRT_MAX=32767 USHRT_MAX=65535 INT_MIN=(-2147483647-1) INT_MAX=2147483647 UINT_MAX=4294967295U
#values LONG_MIN=(-__hpcvet_long_max-1) LONG_MAX=__hpcvet_long_max ULONG_MAX=(__hpcvet_long_max*2UL+1)
#values LLONG_MIN=(-9223372036854775807LL-1) LLONG_MAX=9223372036854775807LL ULLONG_MAX=18446744073709551615ULL
#values PATH_MAX=4096 NAME_MAX=255 SSIZE_MAX=LONG_MAX FLT_RADIX=2 FLT_EVAL_METHOD=0 DECIMAL_DIG=21
#values FLT_MAX=3.40282346638528860e+38F FLT_MIN=1.17549435082228751e-38F FLT_EPSILON=1.1920928955078125e-7F
#values DBL_MAX=1.79769313486231571e+308 DBL_MIN=2.22507385850720138e-308 DBL_EPSILON=2.22044604925031308e-16
#values LDBL_MAX=1.18973149535723176502e+4932L LDBL_MIN=3.36210314311209350626e-4932L LDBL_EPSILON=1.08420217248550443401e-19L
#values FLT_DIG=6 FLT_MANT_DIG=24 FLT_MIN_EXP=(-125) FLT_MAX_EXP=128 FLT_MIN_10_EXP=(-37) FLT_MAX_10_EXP=38
#values DBL_DIG=15 DBL_MANT_DIG=53 DBL_MIN_EXP=(-1021) DBL_MAX_EXP=1024 DBL_MIN_10_EXP=(-307) DBL_MAX_10_EXP=308 LDBL_DIG=18

// assert picks its meaning by pasting the value of NDEBUG, as a model has no #if.
#model assert
#header assert.h
[[noreturn]] HD void __assert_fail(const char *, const char *, unsigned, const char *);
#define assert(...) __assert_if(NDEBUG)(__VA_ARGS__)
#define __assert_if(value) __assert_paste(value)
#define __assert_paste(value) __assert_##value
#define __assert_NDEBUG(...) ((__VA_ARGS__) ? (void)0 : __assert_fail("", "", 0, ""))
#define __assert_$(,0,1)(...) ((void)0)
#when c
#values static_assert=_Static_assert

#model errno
#header errno.h sys/errno.h
int *__errno_location(void);
#define errno (*__errno_location())
#values EPERM=1 ENOENT=2 EINTR=4 EIO=5 EBADF=9 EAGAIN=11 ENOMEM=12 EACCES=13 EBUSY=16 EEXIST=17 EINVAL=22 EDOM=33 ERANGE=34 ETIMEDOUT=110

#model ctype
#header ctype.h
int is$(alnum alpha blank cntrl digit graph lower print punct space upper xdigit)(int);
HD int isascii(int);
int to$(lower upper)(int);

#model stdio
#header stdio.h
#needs stddef
typedef struct _IO_FILE { int _flags; } FILE;
typedef struct { long __pos; } fpos_t;
extern FILE *$(stdin stdout stderr);
#values EOF=(-1) BUFSIZ=8192 FILENAME_MAX=4096 SEEK_SET=0 SEEK_CUR=1 SEEK_END=2 _IOFBF=0 _IOLBF=1 _IONBF=2
@io HD int printf(const char *format, ...);
@io HD int vprintf(const char *format, va_list);
@io int $(fprintf fscanf)(FILE *stream, const char *format, ...);
@io int scanf(const char *format, ...);
@io int vfprintf(FILE *stream, const char *format, va_list);
int sprintf(char *buffer, const char *format, ...);
int snprintf(char *buffer, size_t size, const char *format, ...);
int vsprintf(char *buffer, const char *format, va_list);
int vsnprintf(char *buffer, size_t size, const char *format, va_list);
int asprintf(char **buffer, const char *format, ...);
int sscanf(const char *buffer, const char *format, ...);
@io FILE *$(fopen popen)(const char *, const char *);
@io FILE *freopen(const char *, const char *, FILE *);
@io FILE *fdopen(int, const char *);
@io FILE *tmpfile(void);
@io int $(fclose pclose fflush fgetc getc feof ferror fileno)(FILE *stream);
@io int $(fputc putc ungetc)(int, FILE *stream);
@io int $(puts remove)(const char *);
@io int rename(const char *, const char *);
@io int putchar(int);
@io int getchar(void);
@io int fputs(const char *, FILE *stream);
@io char *fgets(char *buffer, int size, FILE *stream);
@io long getline(char **, size_t *, FILE *stream);
@io @writes("0") size_t fread(void *buffer, size_t size, size_t count, FILE *stream);
@io @reads("0") size_t fwrite(const void *buffer, size_t size, size_t count, FILE *stream);
@io int fseek(FILE *stream, long, int);
@io long ftell(FILE *stream);
@io void $(rewind clearerr)(FILE *stream);
@io void setbuf(FILE *stream, char *);
@io int setvbuf(FILE *stream, char *, int, size_t);
@io void perror(const char *);

#model stdlib
#header stdlib.h malloc.h alloca.h mm_malloc.h
#needs stddef types abs
#values EXIT_SUCCESS=0 EXIT_FAILURE=1 RAND_MAX=2147483647
@allocates("malloc") HD void *malloc(size_t size);
@allocates("malloc") void *calloc(size_t count, size_t size);
@allocates("malloc") void *realloc(void *pointer, size_t size);
@allocates("malloc") void *$(aligned_alloc memalign)(size_t alignment, size_t size);
@allocates("malloc") void *valloc(size_t size);
@allocates("malloc") int posix_memalign(void **pointer, size_t alignment, size_t size);
@allocates("malloc") void *_mm_malloc(size_t size, size_t alignment);
@frees("malloc") HD void free(void *pointer);
@frees("malloc") void _mm_free(void *pointer);
HD void *alloca(size_t size);
[[noreturn]] void $(exit _Exit quick_exit)(int);
[[noreturn]] clang_hd void abort(void);
int atexit(void (*)(void));
@io int system(const char *);
char *getenv(const char *);
@state("environment") int setenv(const char *, const char *, int);
@state("environment") int putenv(char *);
@state("environment") int unsetenv(const char *);
char *realpath(const char *, char *);
@io int mkstemp(char *);
int atoi(const char *);
long atol(const char *);
long long atoll(const char *);
double atof(const char *);
#for T S in float, f; double, d; long double, ld
$T strto$S(const char *, char **);
#end
#for T S in long, l; long long, ll; unsigned long, ul; unsigned long long, ull
$T strto$S(const char *, char **, int);
#end
@state("rand") int rand(void);
@state("rand") void $(srand srandom)(unsigned);
@state("rand") long random(void);
@state("drand48") long $(lrand48 mrand48)(void);
@state("drand48") double drand48(void);
@state("drand48") void srand48(long);
int rand_r(unsigned *seed);
double erand48(unsigned short *seed);
long $(nrand48 jrand48)(unsigned short *seed);
void qsort(void *base, size_t count, size_t size, int (*)(const void *, const void *));
void *bsearch(const void *key, const void *base, size_t count, size_t size, int (*)(const void *, const void *));
#for T P in int,; long, l; long long, ll
typedef struct { $T quot, rem; } $Pdiv_t;
$Pdiv_t $Pdiv($T, $T);
#end

#model string
#header string.h strings.h memory.h
#needs stddef
@writes("0") @reads("1") HD void *memcpy(void *dest, const void *src, size_t count);
@writes("0") HD void *memset(void *dest, int value, size_t count);
@writes("0") @reads("1") void *memmove(void *dest, const void *src, size_t count);
@reads("01") int memcmp(const void *, const void *, size_t count);
void *memchr(const void *, int, size_t count);
void bzero(void *dest, size_t count);
void bcopy(const void *src, void *dest, size_t count);
@reads("0") size_t strlen(const char *);
size_t strnlen(const char *, size_t);
size_t $(strspn strcspn)(const char *, const char *);
@writes("0") @reads("1") char *$(strcpy strcat stpcpy)(char *dest, const char *src);
@writes("0") @reads("1") char *$(strncpy strncat)(char *dest, const char *src, size_t count);
int $(strcmp strcasecmp strcoll)(const char *, const char *);
int $(strncmp strncasecmp)(const char *, const char *, size_t);
char *$(strchr strrchr)(const char *, int);
char *$(strstr strpbrk strcasestr)(const char *, const char *);
@allocates("malloc") char *strdup(const char *);
@allocates("malloc") char *strndup(const char *, size_t);
@state("strtok") char *strtok(char *, const char *);
char *strtok_r(char *, const char *, char **);
char *strsep(char **, const char *);
char *strerror(int);

#model time
#header time.h sys/time.h sys/times.h sys/timeb.h
#needs stddef types
#values CLOCKS_PER_SEC=1000000L CLOCK_REALTIME=0 CLOCK_MONOTONIC=1 CLOCK_PROCESS_CPUTIME_ID=2 CLOCK_THREAD_CPUTIME_ID=3 CLOCK_MONOTONIC_RAW=4
struct tm { int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst; long tm_gmtoff; const char *tm_zone; };
struct timespec { time_t tv_sec; long tv_nsec; };
struct timeval { time_t tv_sec; long tv_usec; };
struct timezone { int tz_minuteswest, tz_dsttime; };
HD clock_t clock(void);
time_t time(time_t *);
double difftime(time_t, time_t);
time_t mktime(struct tm *);
@state("time") struct tm *$(localtime gmtime)(const time_t *);
struct tm *$(localtime gmtime)_r(const time_t *, struct tm *);
@state("time") char *ctime(const time_t *);
@state("time") char *asctime(const struct tm *);
size_t strftime(char *, size_t, const char *, const struct tm *);
int clock_get$(time res)(clockid_t, struct timespec *);
int nanosleep(const struct timespec *, struct timespec *);
int gettimeofday(struct timeval *, void *);

#model setjmp
#header setjmp.h
typedef struct { long __saved[25]; } jmp_buf[1];
int setjmp(jmp_buf);
[[noreturn]] void longjmp(jmp_buf, int);

#model signal
#header signal.h
#needs types
typedef int sig_atomic_t;
typedef void (*sighandler_t)(int);
#values SIGHUP=1 SIGINT=2 SIGQUIT=3 SIGILL=4 SIGTRAP=5 SIGABRT=6 SIGFPE=8 SIGKILL=9 SIGUSR1=10 SIGSEGV=11 SIGPIPE=13 SIGALRM=14 SIGTERM=15
#values SIG_DFL=((sighandler_t)0) SIG_IGN=((sighandler_t)1) SIG_ERR=((sighandler_t)-1)
sighandler_t signal(int, sighandler_t);
int raise(int);
int kill(pid_t, int);

#model locale
#header locale.h wchar.h wctype.h
#needs stddef
#values LC_CTYPE=0 LC_NUMERIC=1 LC_TIME=2 LC_ALL=6
@state("locale") char *setlocale(int, const char *);
size_t wcslen(const wchar_t *);

#model stdatomic
#header stdatomic.h
#needs stdint
#when c
typedef enum memory_order { memory_order_relaxed, memory_order_consume, memory_order_acquire, memory_order_release,
  memory_order_acq_rel, memory_order_seq_cst } memory_order;
#for N T in bool, _Bool; char, char; int, int; uint, unsigned; long, long; ulong, unsigned long; llong, long long; \
  ullong, unsigned long long; size_t, size_t; flag, _Bool
typedef _Atomic $T atomic_$N;
#end
#define ATOMIC_VAR_INIT(value) (value)
#define ATOMIC_FLAG_INIT 0
@atomic long atomic_$(fetch_add fetch_sub fetch_or fetch_and fetch_xor exchange flag_test_and_set)$(,_explicit)(volatile void *, ...);
@atomic int atomic_compare_exchange_$(weak strong)$(,_explicit)(volatile void *, ...);
@atomic void atomic_$(store flag_clear)$(,_explicit)(volatile void *, ...);
@atomic long atomic_load$(,_explicit)(const volatile void *, ...);
void atomic_init(volatile void *, ...);
void atomic_$(thread signal)_fence(memory_order);
