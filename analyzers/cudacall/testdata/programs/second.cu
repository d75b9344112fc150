void step(float *values) {}
int main() { step(nullptr); }
