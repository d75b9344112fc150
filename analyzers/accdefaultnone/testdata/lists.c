// options: -strict
double v[100];

void fill(double x, double *p) {
#pragma acc parallel loop /* want warning "'v' and 'x'" */
  for (int i = 0; i < 100; i++) v[i] = x;
#pragma acc parallel loop /* want warning "'p'" */
  for (int i = 0; i < 100; i++) p[i] = 0;
#pragma acc serial device_type(nvidia) async /* want warning "'v'" */
  v[0] = 0;
#pragma acc data copy(v)
#pragma acc parallel loop
  for (int i = 0; i < 100; i++) v[i] = 0;
}
