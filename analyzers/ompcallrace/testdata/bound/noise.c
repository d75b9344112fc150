static unsigned state;

float next_noise(void) {
  state = state * 69069 + 1;
  return state;
}

void halve(float *x) { *x /= 2; }
