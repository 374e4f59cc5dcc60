// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * usage: boost bfs|astar GRID.pbm <QUERIES
 *
 * Boost.Graph at its best: a compressed graph of 32-bit numbers, built before the clock starts, and
 * a search that stops at the goal. The output is that of queries.c.
 */
#include <boost/graph/astar_search.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <chrono>
#include <fstream>
#include <iostream>

using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property,
						 boost::no_property, boost::no_property, int, unsigned>;
using Clock = std::chrono::steady_clock;

struct Found {};

template <class Base> struct StopAt : Base {
	int goal;

	StopAt(Base base, int cell) : Base(base), goal(cell) {}

	void examine_vertex(int cell, const Graph &) const
	{
		if (cell == goal)
			throw Found();
	}
};

static Graph read_graph(const char *path, int &cols)
{
	std::ifstream in(path, std::ios::binary);
	std::vector<int> from, to;
	std::string magic;
	int rows;

	in >> magic >> cols >> rows;
	in.get();
	const int stride = (cols + 7) / 8;
	std::vector<char> bits(size_t(rows) * stride);
	in.read(bits.data(), bits.size());
	auto open = [&](int row, int col) {
		return row >= 0 && col >= 0 && row < rows && col < cols &&
		       !(bits[row * stride + col / 8] >> (7 - col % 8) & 1);
	};

	for (int cell = 0; cell < rows * cols; cell++) {
		for (auto [down, across] : { std::pair(-1, 0), { 0, 1 }, { 1, 0 }, { 0, -1 } }) {
			if (open(cell / cols, cell % cols) &&
			    open(cell / cols + down, cell % cols + across)) {
				from.push_back(cell);
				to.push_back(cell + down * cols + across);
			}
		}
	}
	return Graph(boost::construct_inplace_from_sources_and_targets, from, to, rows * cols);
}

static void breadth_first(const Graph &graph, int start, int goal, std::vector<int> &parent)
{
	auto record = boost::make_bfs_visitor(
		boost::record_predecessors(parent.data(), boost::on_tree_edge()));

	boost::breadth_first_search(graph, start, boost::visitor(StopAt(record, goal)));
}

static void astar(const Graph &graph, int start, int goal, std::vector<int> &parent, int cols,
		  std::vector<int> &distance, std::vector<int> &rank)
{
	auto manhattan = [=](int cell) {
		return std::abs(cell / cols - goal / cols) + std::abs(cell % cols - goal % cols);
	};

	boost::astar_search(graph, start, manhattan,
			    boost::predecessor_map(parent.data())
				    .distance_map(distance.data())
				    .rank_map(rank.data())
				    .weight_map(boost::static_property_map<int>(1))
				    .visitor(StopAt(boost::default_astar_visitor(), goal)));
}

int main(int argc, char **argv)
{
	int cols, start_row, start_col, goal_row, goal_col;

	if (argc != 3)
		return 2;
	const Graph graph = read_graph(argv[2], cols);
	const bool bfs = std::string(argv[1]) == "bfs";
	std::vector<int> parent(num_vertices(graph));
	std::vector<int> distance(bfs ? 0 : parent.size()), rank(distance);
	Clock::duration searching{};

	while (std::cin >> start_row >> start_col >> goal_row >> goal_col) {
		const int start = start_row * cols + start_col, goal = goal_row * cols + goal_col;
		const auto began = Clock::now();
		int length = -1;

		try {
			if (bfs)
				breadth_first(graph, start, goal, parent);
			else
				astar(graph, start, goal, parent, cols, distance, rank);
		} catch (const Found &) {
			length = 0;
			for (int cell = goal; cell != start; cell = parent[cell])
				length++;
		}
		searching += Clock::now() - began;
		std::cout << length << ' ';
	}
	std::cout << "\n0 " << std::chrono::nanoseconds(searching).count() << " 0\n";
}
