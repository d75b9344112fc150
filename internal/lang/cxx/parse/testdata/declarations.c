typedef struct node { struct node *next; int value; union { float f; int i; }; } node;
typedef int (*compare)(const void *, const void *);
enum colour { red, green = 5, blue };
struct stat;
int stat(const char *, struct stat *); // stat:
static int table[] = {1, 2, 3, 4};
int (*chooser(int which))(double);
extern double grid[][8];

int old_style(a, b) // old_style:
  int a;
  char *b;
{
  b; // is char *
  return a;
}

implicit_int() { return 0; }

void use(int n, double vla[n][n], node *head, compare cmp, struct stat *info) {
  blue; // = 6
  sizeof table / sizeof *table; // = 4
  head->next->f; // is float
  chooser(1)(2.0); // is int
  grid[0]; // is double[8]
  vla[0][0]; // is double
  cmp(0, 0); // is int
  stat("", info); // calls stat
  old_style(1, "x"); // calls old_style
  (node){.value = 1}.value; // is int
  _Generic(n, float: 1.0f, default: 2L); // is long
  ({ int t = n; t + 1u; }); // is unsigned int
  (unsigned char((*)[16]))head; // is unsigned char (*)[16]
  n < 2; // is int
  __typeof__(head) same = head;
  same->value; // is int
  int class = 1, new = class;
  new; // is int
  switch (n) { case 1 ... 3: break; default: ; }
  __asm__ volatile("nop" : "=r"(n) :: "memory");
}

typedef enum { false, true } bool;
void before_c23(bool flag) {
  true; // = 1
  flag + 1L; // is long
}
