#include "shapes.hpp"

int total_area(const std::vector<const Shape *> &shapes)
{
	int sum = 0;

	for (const Shape *shape : shapes)
		sum += shape->area();
	return larger(sum, squared(2));
}

int checked(int side)
{
	if (side < 0)
		throw side;
	return side;
}
