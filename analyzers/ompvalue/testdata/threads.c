struct node { int ready; };
int ask(void);
void use(int);
static void add(double *to, double x) { *to += x; }

void only_inner_copies(struct node **nodes, int n) {
#pragma omp parallel
  {
    struct node *at;
#pragma omp for private(at)
    for (int i = 0; i < n; i++) {
      at = nodes[i]; // want warning "own copy of 'at'"
      at->ready = 1;
    }
    use(at->ready);
  }
}

void through_a_callee(double *v, int n) {
  double sum = 0;
#pragma omp parallel for private(sum)
  for (int i = 0; i < n; i++) add(&sum, v[i]); // want warning "'sum' is read before it is set"
}

void one_thread(void) {
  int everyone;
#pragma omp parallel
  {
    int limit = 1, handed, mine = 0;
#pragma omp single
    {
      limit = ask(); // want warning "only the thread that runs this 'single' gets a value in its 'limit'"
      everyone = ask();
      mine = 1;
    }
#pragma omp single copyprivate(handed)
    handed = ask();
    use(limit + handed + everyone + mine);
  }
}
