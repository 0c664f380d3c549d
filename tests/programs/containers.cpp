// Each function leaks through another part of the standard library.
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

#define KEPT_APART __attribute__((noinline))

struct Node {
	Node() : payload(new char[7000])
	{
	}
	char *payload;
};

static void *volatile escaped;

KEPT_APART void own_vector(std::vector<int> &numbers)
{
	numbers.resize(25000);
}

KEPT_APART void own_string(std::string &text)
{
	text.append(49999, 'x');
}

KEPT_APART void own_trees(std::map<int, std::string> &map, std::set<long> &set)
{
	for (int i = 0; i < 100; i++) {
		map[i] = std::string(100, 'x') + "y";
		set.insert(i);
	}
}

KEPT_APART void own_table(std::unordered_map<std::string, int> &table)
{
	for (int i = 0; i < 100; i++)
		table[std::to_string(i)]++;
}

KEPT_APART void own_queues(std::deque<int> &deque, std::list<int> &list)
{
	for (int i = 0; i < 1000; i++) {
		deque.push_back(i);
		list.push_back(i);
	}
}

KEPT_APART void own_pointers(std::shared_ptr<Node> &shared, std::unique_ptr<long[]> &unique,
			     std::function<int()> &function)
{
	shared = std::make_shared<Node>();
	unique = std::make_unique<long[]>(1000);
	function = [big = std::string(500, 'x')] { return int(big.size()); };
}

KEPT_APART void own_stream(std::ostringstream &stream)
{
	for (int i = 0; i < 1000; i++)
		stream << i;
}

struct Everything {
	std::vector<int> numbers;
	std::string text;
	std::map<int, std::string> map;
	std::set<long> set;
	std::unordered_map<std::string, int> table;
	std::deque<int> deque;
	std::list<int> list;
	std::shared_ptr<Node> shared;
	std::unique_ptr<long[]> unique;
	std::function<int()> function;
	std::ostringstream stream;
};

int main()
{
	Everything &all = *new Everything;

	escaped = &all;
	own_vector(all.numbers);
	own_string(all.text);
	own_trees(all.map, all.set);
	own_table(all.table);
	own_queues(all.deque, all.list);
	own_pointers(all.shared, all.unique, all.function);
	own_stream(all.stream);
}
