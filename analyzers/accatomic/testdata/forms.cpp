struct Big {
  Big &operator+=(int);
};

template <class T> void bump(T &x) {
#pragma acc atomic // want error "type 'Big', which is not a scalar"
  x += 1;
}

void forms(int x, int v, Big big) {
  bump(x);
  bump(big);
#pragma acc atomic read
  v = x;
#pragma acc atomic update // want error "not one of the atomic operators"
  x %= 2;
#pragma acc atomic update
  x = (x + 1);
#pragma acc atomic capture // want error "assign an update"
  x++;
#pragma acc atomic capture
  { v = x; x = 2 * x; }
}
