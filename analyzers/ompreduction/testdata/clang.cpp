// options: -compiler=clang
void bound(int n, int total) {
  int &same = total;
#pragma omp parallel reduction(+ : same)
  ;
#pragma omp parallel private(total) reduction(+ : same) // want error "may not mean the same object"
  ;
}
