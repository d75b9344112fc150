// The parts of POSIX that numerical programs use.
#model types
#header sys/types.h sys/param.h
#needs stdint
typedef long $(ssize_t off_t off64_t time_t clock_t suseconds_t);
typedef int $(pid_t clockid_t key_t);
typedef unsigned $(uid_t gid_t mode_t useconds_t uint u_int);
typedef unsigned long $(ulong u_long dev_t ino_t);
typedef unsigned short $(ushort u_short);
typedef unsigned char u_char;

#model unistd
#header unistd.h getopt.h fcntl.h libgen.h sys/wait.h
#needs types
#values STDIN_FILENO=0 STDOUT_FILENO=1 STDERR_FILENO=2 F_OK=0 X_OK=1 W_OK=2 R_OK=4 _POSIX_VERSION=200809L
#values _SC_CLK_TCK=2 _SC_PAGESIZE=30 _SC_PAGE_SIZE=30 _SC_NPROCESSORS_CONF=83 _SC_NPROCESSORS_ONLN=84 _SC_PHYS_PAGES=85
#values O_RDONLY=0 O_WRONLY=1 O_RDWR=2 O_CREAT=64 O_EXCL=128 O_TRUNC=512 O_APPEND=1024 no_argument=0 required_argument=1 optional_argument=2
unsigned $(sleep alarm)(unsigned);
int usleep(useconds_t);
@io int open(const char *, int, ...);
@io int $(close fsync isatty dup)(int);
@io ssize_t read(int, void *buffer, size_t count);
@io ssize_t write(int, const void *buffer, size_t count);
@io ssize_t pread(int, void *buffer, size_t count, off_t);
@io ssize_t pwrite(int, const void *buffer, size_t count, off_t);
@io off_t lseek(int, off_t, int);
@io int ftruncate(int, off_t);
@io int access(const char *, int);
@io int $(unlink chdir rmdir)(const char *);
char *getcwd(char *, size_t);
char *$(basename dirname)(char *);
int gethostname(char *, size_t);
pid_t $(getpid getppid fork)(void);
pid_t waitpid(pid_t, int *, int);
long sysconf(int);
int getpagesize(void);
[[noreturn]] void _exit(int);
extern char *optarg;
extern int $(optind opterr optopt);
struct option { const char *name; int has_arg; int *flag; int val; };
@state("getopt") int getopt(int, char *const *, const char *);
@state("getopt") int getopt_long$(,_only)(int, char *const *, const char *, const struct option *, int *);

#model files
#header sys/stat.h sys/mman.h sys/resource.h dirent.h
#needs time
struct stat { dev_t st_dev; ino_t st_ino; mode_t st_mode; uid_t st_uid; gid_t st_gid; off_t st_size; time_t st_atime, st_mtime, st_ctime; };
@io int $(stat lstat)(const char *, struct stat *);
@io int fstat(int, struct stat *);
@io int $(mkdir chmod)(const char *, mode_t);
#define S_ISDIR(mode) (((mode) & 0170000) == 0040000)
#define S_ISREG(mode) (((mode) & 0170000) == 0100000)
#values S_IRUSR=0400 S_IWUSR=0200 S_IRWXU=0700 S_IRWXG=070 S_IRWXO=07 RUSAGE_SELF=0
#values PROT_NONE=0 PROT_READ=1 PROT_WRITE=2 MAP_SHARED=1 MAP_PRIVATE=2 MAP_ANONYMOUS=32 MAP_ANON=32
#define MAP_FAILED ((void *)-1)
void *mmap(void *, size_t, int, int, int, off_t);
int munmap(void *, size_t);
struct rusage { struct timeval ru_utime, ru_stime; long ru_maxrss, ru_minflt, ru_majflt; };
int getrusage(int, struct rusage *);
typedef struct __dirstream DIR;
struct dirent { ino_t d_ino; unsigned char d_type; char d_name[256]; };
@io DIR *opendir(const char *);
@io struct dirent *readdir(DIR *);
@io int closedir(DIR *);

#model pthread
#header pthread.h sched.h semaphore.h
#needs time
typedef unsigned long pthread_t;
typedef struct { long __state[5]; } $(pthread_mutex pthread_cond pthread_rwlock pthread_barrier pthread_attr pthread_mutexattr sem)_t;
#values PTHREAD_$(MUTEX COND RWLOCK)_INITIALIZER={{0}}
int pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
int pthread_join(pthread_t, void **);
int pthread_$(detach cancel)(pthread_t);
pthread_t pthread_self(void);
[[noreturn]] void pthread_exit(void *);
int pthread_attr_$(init destroy)(pthread_attr_t *);
int pthread_mutex_init(pthread_mutex_t *, const pthread_mutexattr_t *);
int pthread_mutex_destroy(pthread_mutex_t *);
@locks int pthread_mutex_$(lock trylock)(pthread_mutex_t *);
@unlocks int pthread_mutex_unlock(pthread_mutex_t *);
@locks int pthread_rwlock_$(rdlock wrlock)(pthread_rwlock_t *);
@unlocks int pthread_rwlock_unlock(pthread_rwlock_t *);
int pthread_cond_init(pthread_cond_t *, const void *);
@atomic int pthread_cond_$(signal broadcast destroy)(pthread_cond_t *);
@atomic int pthread_cond_wait(pthread_cond_t *, pthread_mutex_t *);
int pthread_barrier_init(pthread_barrier_t *, const void *, unsigned);
@atomic int pthread_barrier_$(wait destroy)(pthread_barrier_t *);
int sem_init(sem_t *, int, unsigned);
@atomic int sem_$(wait trywait post destroy)(sem_t *);
int sched_$(yield getcpu)(void);
