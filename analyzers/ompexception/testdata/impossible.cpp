// options: -possible
struct Stack {
  int size = 0;
  void pop() { if (size == 0) throw 1; size--; }
  void push() { if (size == 8) throw 2; size++; }
};

void run(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    Stack s, t;
    s.push();
    t.pop(); // want warning "'pop' can throw"
  }
}
