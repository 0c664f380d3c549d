// Two lambdas that an optimiser inlines into std::function. They leak 30,000 and 50,000 bytes.
#include <functional>

char *volatile last;

static std::function<void()> small_handler()
{
	return [] { last = new char[300]; };
}

static std::function<void()> large_handler()
{
	return [] { last = new char[500]; };
}

std::function<void()> handlers[] = {small_handler(), large_handler()};

int main()
{
	for (int i = 0; i < 200; i++)
		handlers[i % 2]();
	last = new char[1];
	delete[] last; // Massif records its peak at a free.
}
