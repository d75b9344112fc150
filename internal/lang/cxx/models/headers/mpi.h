// The common part of MPI. Handles are integers, as in MPICH.
#model mpi
#word @queues
#header mpi.h
#needs stddef
typedef int MPI_$(Comm Datatype Op Request Group Info Win File Errhandler Fint);
typedef long MPI_$(Aint Offset Count);
typedef struct MPI_Status { int MPI_SOURCE, MPI_TAG, MPI_ERROR; } MPI_Status;
typedef void MPI_User_function(void *, void *, int *, MPI_Datatype *);
#values MPI_VERSION=4 MPI_SUBVERSION=0 MPI_SUCCESS=0 MPI_ANY_SOURCE=(-2) MPI_ANY_TAG=(-1) MPI_PROC_NULL=(-1) MPI_UNDEFINED=(-32766)
#values MPI_THREAD_SINGLE=0 MPI_THREAD_FUNNELED=1 MPI_THREAD_SERIALIZED=2 MPI_THREAD_MULTIPLE=3
#values MPI_MAX_PROCESSOR_NAME=128 MPI_MAX_ERROR_STRING=512 MPI_COMM_TYPE_SHARED=1 MPI_ORDER_C=56 MPI_ORDER_FORTRAN=57
#define MPI_IN_PLACE ((void *)-1)
#define MPI_$(STATUS STATUSES)_IGNORE ((MPI_Status *)1)
// Implementations define these as macros, so they are no variables of a parallel region.
enum {
  MPI_$(COMM_NULL COMM_WORLD COMM_SELF REQUEST_NULL INFO_NULL DATATYPE_NULL GROUP_NULL ERRORS_RETURN ERRORS_ARE_FATAL),
  MPI_$(CHAR SIGNED_CHAR UNSIGNED_CHAR BYTE SHORT UNSIGNED_SHORT INT UNSIGNED LONG UNSIGNED_LONG LONG_LONG LONG_LONG_INT),
  MPI_$(UNSIGNED_LONG_LONG FLOAT DOUBLE LONG_DOUBLE C_BOOL C_FLOAT_COMPLEX C_DOUBLE_COMPLEX DOUBLE_COMPLEX PACKED 2INT FLOAT_INT DOUBLE_INT),
  MPI_$(INT UINT)$(8 16 32 64)_T,
  MPI_$(MAX MIN SUM PROD LAND BAND LOR BOR LXOR BXOR MINLOC MAXLOC REPLACE),
};
int MPI_Init(int *, char ***);
int MPI_Init_thread(int *, char ***, int required, int *provided);
int MPI_$(Initialized Finalized Query_thread Is_thread_main)(int *);
int MPI_Finalize(void);
int MPI_Abort(MPI_Comm, int);
double MPI_$(Wtime Wtick)(void);
int MPI_Get_processor_name(char *, int *);
int MPI_Error_string(int, char *, int *);
int MPI_Comm_$(rank size dup group)(MPI_Comm, int *);
int MPI_$(Comm Type Op Request Group Win)_free(int *);
int MPI_Comm_split(MPI_Comm, int, int, MPI_Comm *);
int MPI_Comm_split_type(MPI_Comm, int, int, MPI_Info, MPI_Comm *);
int MPI_Barrier(MPI_Comm);
int MPI_$(Send Ssend Bsend Rsend)(const void *buffer, int count, MPI_Datatype, int, int, MPI_Comm);
int MPI_$(Isend Issend Send_init)(const void *buffer, int count, MPI_Datatype, int, int, MPI_Comm, MPI_Request *);
int MPI_Recv(void *buffer, int count, MPI_Datatype, int, int, MPI_Comm, MPI_Status *);
int MPI_$(Irecv Recv_init)(void *buffer, int count, MPI_Datatype, int, int, MPI_Comm, MPI_Request *);
int MPI_Sendrecv(const void *, int, MPI_Datatype, int, int, void *, int, MPI_Datatype, int, int, MPI_Comm, MPI_Status *);
int MPI_Sendrecv_replace(void *, int, MPI_Datatype, int, int, int, int, MPI_Comm, MPI_Status *);
int MPI_Probe(int, int, MPI_Comm, MPI_Status *);
int MPI_Iprobe(int, int, MPI_Comm, int *, MPI_Status *);
int MPI_Get_count(const MPI_Status *, MPI_Datatype, int *);
int MPI_$(Start Cancel Type_commit)(int *);
int MPI_Wait(MPI_Request *, MPI_Status *);
int MPI_Test(MPI_Request *, int *, MPI_Status *);
int MPI_Waitall(int, MPI_Request *, MPI_Status *);
int MPI_$(Waitany Testall)(int, MPI_Request *, int *, MPI_Status *);
int MPI_Bcast(void *buffer, int count, MPI_Datatype, int, MPI_Comm);
int MPI_Reduce(const void *send, void *receive, int count, MPI_Datatype, MPI_Op, int, MPI_Comm);
int MPI_$(Allreduce Scan Exscan)(const void *send, void *receive, int count, MPI_Datatype, MPI_Op, MPI_Comm);
int MPI_Iallreduce(const void *send, void *receive, int count, MPI_Datatype, MPI_Op, MPI_Comm, MPI_Request *);
int MPI_$(Gather Scatter)(const void *send, int, MPI_Datatype, void *receive, int, MPI_Datatype, int, MPI_Comm);
int MPI_$(Allgather Alltoall)(const void *send, int, MPI_Datatype, void *receive, int, MPI_Datatype, MPI_Comm);
int MPI_Gatherv(const void *send, int, MPI_Datatype, void *receive, const int *, const int *, MPI_Datatype, int, MPI_Comm);
int MPI_Allgatherv(const void *send, int, MPI_Datatype, void *receive, const int *, const int *, MPI_Datatype, MPI_Comm);
int MPI_Scatterv(const void *send, const int *, const int *, MPI_Datatype, void *receive, int, MPI_Datatype, int, MPI_Comm);
int MPI_Alltoallv(const void *send, const int *, const int *, MPI_Datatype, void *receive, const int *, const int *, MPI_Datatype, MPI_Comm);
int MPI_Type_size(MPI_Datatype, int *);
int MPI_Type_contiguous(int, MPI_Datatype, MPI_Datatype *);
int MPI_Type_vector(int, int, int, MPI_Datatype, MPI_Datatype *);
int MPI_Type_create_struct(int, const int *, const MPI_Aint *, const MPI_Datatype *, MPI_Datatype *);
int MPI_Type_create_subarray(int, const int *, const int *, const int *, int, MPI_Datatype, MPI_Datatype *);
int MPI_Op_create(MPI_User_function *, int, MPI_Op *);
int MPI_Dims_create(int, int, int *);
int MPI_Cart_create(MPI_Comm, int, const int *, const int *, int, MPI_Comm *);
int MPI_Cart_coords(MPI_Comm, int, int, int *);
int MPI_Cart_rank(MPI_Comm, const int *, int *);
int MPI_Cart_shift(MPI_Comm, int, int, int *, int *);
int MPI_$(Ibsend Irsend Ssend_init)(const void *buffer, int count, MPI_Datatype, int, int, MPI_Comm, MPI_Request *);
int MPI_Ibcast(void *buffer, int count, MPI_Datatype, int, MPI_Comm, MPI_Request *);
int MPI_Ibarrier(MPI_Comm, MPI_Request *);
int MPI_Ireduce(const void *send, void *receive, int count, MPI_Datatype, MPI_Op, int, MPI_Comm, MPI_Request *);
int MPI_I$(allgather alltoall)(const void *send, int, MPI_Datatype, void *receive, int, MPI_Datatype, MPI_Comm, MPI_Request *);
int MPI_I$(gather scatter)(const void *send, int, MPI_Datatype, void *receive, int, MPI_Datatype, int, MPI_Comm, MPI_Request *);
int MPI_Reduce_scatter(const void *send, void *receive, const int *, MPI_Datatype, MPI_Op, MPI_Comm);
int MPI_Reduce_scatter_block(const void *send, void *receive, int count, MPI_Datatype, MPI_Op, MPI_Comm);
int MPI_Neighbor_$(allgather alltoall)(const void *send, int, MPI_Datatype, void *receive, int, MPI_Datatype, MPI_Comm);
int MPI_Neighbor_alltoallv(const void *send, const int *, const int *, MPI_Datatype, void *receive, const int *, const int *, MPI_Datatype, MPI_Comm);
int MPI_Startall(int, MPI_Request *);
int MPI_Testany(int, MPI_Request *, int *, int *, MPI_Status *);
int MPI_$(Waitsome Testsome)(int, MPI_Request *, int *, int *, MPI_Status *);
int MPI_Pack(const void *, int, MPI_Datatype, void *, int, int *, MPI_Comm);
int MPI_Unpack(const void *, int, int *, void *, int, MPI_Datatype, MPI_Comm);
int MPI_Win_create(void *, MPI_Aint, int, MPI_Info, MPI_Comm, MPI_Win *);
int MPI_Win_$(fence unlock flush lock_all)(int, MPI_Win);
int MPI_Win_lock(int, int, int, MPI_Win);
int MPI_Put(const void *buffer, int count, MPI_Datatype, int, MPI_Aint, int, MPI_Datatype, MPI_Win);
int MPI_Get(void *buffer, int count, MPI_Datatype, int, MPI_Aint, int, MPI_Datatype, MPI_Win);
int MPI_Accumulate(const void *buffer, int count, MPI_Datatype, int, MPI_Aint, int, MPI_Datatype, MPI_Op, MPI_Win);
int MPI_File_open(MPI_Comm, const char *, int, MPI_Info, MPI_File *);
int MPI_File_close(MPI_File *);
int MPI_File_read$(, _all)(MPI_File, void *buffer, int count, MPI_Datatype, MPI_Status *);
int MPI_File_write$(, _all)(MPI_File, const void *buffer, int count, MPI_Datatype, MPI_Status *);
int MPI_File_read_at$(, _all)(MPI_File, MPI_Offset, void *buffer, int count, MPI_Datatype, MPI_Status *);
int MPI_File_write_at$(, _all)(MPI_File, MPI_Offset, const void *buffer, int count, MPI_Datatype, MPI_Status *);
