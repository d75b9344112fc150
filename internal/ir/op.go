package ir

// Op is the kind of an instruction.
type Op uint8

const (
	// Constants are operands that stand in no list.

	Const   Op = iota // the integer N
	Real              // the floating value whose bits are N
	Param             // argument N; an address for a reference
	This              // the address of the object, or of a lambda's closure
	FuncRef           // Func
	Global            // the address of Var, or of a string literal if that is nil
	Named             // the value of a Name that nothing in sight declares

	// Values.

	Unknown  // a value that may differ each time; Name says why
	Binary   // X and Y under the Operator N, computed in Type
	Not      // of a truth value
	Truth    // X != 0
	Wrap     // the integer X in the width of Type
	ToFloat  // of the integer X
	ToInt    // of the floating value X
	Pure     // what the library's function Name gives for Args
	Extract  // the field Var of the record X
	Insert   // the record X with Y in its field Var
	Index    // the Position N of the running thread, in the group of size X if it is about one
	OnDevice // the address that the host's address X has on the device

	// Addresses.

	Slot      // a new variable or temporary; an array of X bytes; a private copy of Y if it has a Directive
	FieldAddr // of the field Var in the object at X
	IndexAddr // Y elements of Type on from X, each Z bytes long

	// Memory.

	Load  // from X
	Store // Y to X
	Touch // the library's Func reads at X, or Writes there, in an extent that is not known; Y is what an exchange stores, Z the element that a key finds
	Havoc // code out of sight may change what X leads to
	Alloc // X bytes, or Y elements, or an unknown amount, of the Storage N

	// Calls.

	Call    // Func, or else the function or closure Z, with Args and the object at X; Else is what its interface promises, if it is not followed
	Library // a check may ask about this call of Func with Args; Y is what it allocated
	Opaque  // code that was not understood, and may do anything
	Hidden  // code that may wait for other threads in a way that is not known

	// Control.

	If     // Body, which gives Y, if X holds; otherwise Else, which gives Z
	Block  // Body, whose end an Exit may go to
	Loop   // Body again and again; Args are the addresses of its counters
	While  // leaves the Loop Target unless X holds
	Exit   // goes to the end of Target
	Switch // goes to the end of the Block that Cases has for X, or else of Target
	Return // X, which may be nil
	Stop   // the program ends, or throws

	// Threads. Each of these has the Directive that it comes from, if any.

	Parallel  // each of X members of a new group of the Level N runs Body, if Y holds; Z limits its teams
	Share     // the Divided loops in Body are shared out among the Levels N, in chunks of X; Y is the safelen, Name the schedule; its Lanes and Tasks overlap if Z holds
	Single    // one member of the team runs Body
	Task      // Body may run later if X holds, after the tasks that Items name; Y makes it final
	TaskGroup // Body, and then a wait for all its tasks
	TaskWait  // for the children of the running task
	Ordered   // Body runs in the order of the iterations; with NoWait, they wait for each other in ways of their own
	Masked    // notes that only one member runs what follows, and the others do not wait
	Barrier   // of the team, or of a GPU's group of size X
	Flush
	Lock     // takes the lock at X, or else the critical section Name
	Unlock   // releases it
	MakeLock // readies the lock at X
	EndLock  // destroys it
	Resize   // the next teams have X members

	// Devices. The work goes to the queue Y if it is Async, and happens if X holds.

	Map      // Items get a copy on the device
	Unmap    // Items give it up
	Transfer // Items are copied
	Wait     // for the queues Args, or all
	Forget   // what is on the device, of Items or of all, is no longer known
	Launch   // the kernel Func or Z with Args; the last LaunchValues of them configure it
	Shuffle  // the warp function Func of Args
)

// IsConstant reports whether instructions of the kind stand in no list.
func (op Op) IsConstant() bool { return op <= Named }

// LaunchValues counts the sizes of the grid and the block, the bytes of shared memory and the stream.
const LaunchValues = 8

// Flags refine an instruction.
type Flags uint64

const (
	// Of accesses.

	Update    Flags = 1 << iota // the Load or Store of x += y
	Atomic                      // threads may make it at the same time
	Quiet                       // it is bookkeeping, and no access of the program's; a Library call that only does input or output
	Writes                      // of a Touch
	Presumed                    // only the declaration of the library's function says so
	Reshapes                    // it changes a container's size or structure
	Inserts                     // but only if a key is missing
	Compares                    // it is a compare-and-swap
	Statement                   // the value of By is not used
	Combines                    // the runtime makes it for one member of the Levels N at a time

	// Of a Slot.

	Reachable // its address is passed on, or a construct inside its scope uses it
	Counter   // it counts a loop
	Reduction // it is the private copy of a reduction
	PerLane   // a loop made the copy, for each of its SIMD lanes too
	PerThread // it is threadprivate; also of a Global
	Pointee   // it is the copy of what the pointer Var points to

	// Of a Share.

	Lanes       // its iterations overlap even on one thread
	LanesIfOwn  // they do if no group shares them out
	Forward     // but dependences that follow the order of the text are kept
	Tasks       // its iterations are tasks
	Unscheduled // its schedule is only the compilers' usual default

	// Of others.

	Divided  // a Loop that the Share around it shares out; a Barrier that ends one only if the team does
	Async    // work that the host does not wait for
	Doubtful // a Lock that is a guess; a Load that may not happen; device work that may not happen; a Call that another function may take; a Library call that may synchronise
	Anywhere // a Lock that also keeps teams apart
	Outside  // an Unknown that is a mere input, so that a guess may stand for it; a Pure that is one input for the same Args
	Synced   // an Unknown by which threads may tell each other apart
	Owned    // an Alloc that a library object releases; a Map or Unmap of a construct with a body
	NoWait   // a Share or Single whose end holds nobody back
	Detached // a Task that ends when another fulfils its event
	Shrinks  // a Library call that frees what its first argument points to
	Copies   // a Library call that copies from its second argument to its first

	// More of a Slot. A container's copy that starts empty has Reshapes too.
	Tracked   // it is a private copy, has one, or is set in a Single
	Blank     // it is a copy that starts without a value
	Discarded // it is a copy whose last value is thrown away
)

// Operator is the operation of a Binary.
type Operator int64

const (
	Add Operator = iota
	Sub
	Mul
	Div
	Rem
	Shl
	Shr
	And
	Or
	Xor
	Less
	Equal
	Min
	Max
)

// Level is a set of kinds of group.
type Level int64

const (
	Team   Level = 1 << iota // the threads of a parallel region
	League                   // OpenMP's teams, or OpenACC's gangs
	Device                   // the one thread that starts on a device
	// Nearest is the team or league that directly runs the code, if any.
	Nearest
)

// Position is what an Index asks for.
type Position int64

const (
	// Each of these four is followed by those of the axes y and z.
	ThreadIndex Position = 3 * iota
	BlockIndex
	BlockSize
	GridSize

	WarpSize
	GroupRank // of the thread, within a group
	GroupSize
	TileRank // of the tile, within its block
	TileCount
	BlockRank
	TeamMember
	TeamSize
	NextTeamSize
	LeagueMember
	LeagueSize
	Iteration // of the loop that is shared out, from 0
)

// The sizes of a GPU's groups that are no tile.
const (
	WholeBlock = -1
	WholeGrid  = -2
)

// Storage says where an object lives and who releases it.
type Storage uint8

const (
	Stack        Storage = iota // a local variable or a temporary
	Static                      // a host global, or a string literal
	Shared                      // __shared__
	DeviceStatic                // __device__ or __constant__
	Malloc
	New
	Container // the elements of a standard container
	Pinned
	DeviceHeap
	Managed
	Handle // a stream or an event
	Elsewhere
)

// Pageable reports whether s is ordinary host memory, which the device cannot reach.
func (s Storage) Pageable() bool { return s == Stack || s == Static || Malloc <= s && s <= Container }
