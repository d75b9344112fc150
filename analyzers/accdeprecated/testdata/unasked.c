void f(int x) {
#pragma acc data pcopy(x)
  ;
}
