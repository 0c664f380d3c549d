#pragma once

#include <string>
#include <vector>

template <typename T> T larger(T a, T b)
{
	if (a < b)
		return b;
	return a;
}

/* Both source files compile this, and the linker keeps one copy. */
inline int squared(int side)
{
	if (side > 1000)
		return -1;
	return side * side;
}

struct Shape {
	virtual int area() const = 0;
	virtual int corners() const
	{
		return 0;
	}
};

int total_area(const std::vector<const Shape *> &shapes);
int checked(int side);
