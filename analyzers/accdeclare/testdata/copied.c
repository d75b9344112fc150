double area(double r);
#pragma acc routine(area) seq

double edge(double r);
#pragma acc routine(edge) seq
#pragma acc routine(edge) seq // want warning "names 'edge', but stands before 'volume'"
double volume(double r);
