#include "shapes.hpp"
#include "stats.h"

#include <algorithm>
#include <iostream>

namespace
{
struct Square : Shape {
	int side;

	explicit Square(int size) : side(checked(size))
	{
	}
	int area() const override
	{
		return squared(side);
	}
};

int count_odd(const std::vector<int> &numbers)
{
	auto is_odd = [](int number) {
		if (number > 100)
			return false;
		return number % 2 == 1;
	};

	return static_cast<int>(std::count_if(numbers.begin(), numbers.end(), is_odd));
}

int try_side(int side)
{
	try {
		return checked(side);
	} catch (int refused) {
		return -refused;
	}
}
} // namespace

int main(int argc, char **)
{
	Square small(2), big(9);
	int total = total_area({&small, &big});

	total += count_odd({1, 2, 3, 4, 5});
	for (int side = -2; side < 3; side++)
		total += try_side(side);
	total += static_cast<int>(larger(2.5, 1.5)) + larger(1, 2);
	if (argc > 1)
		total += static_cast<int>(larger(1L, 2L));
	total += digit_sum(total) + left_pad(1, 3) + right_trim("a ");
	std::cout << total << '\n';
	return 0;
}
