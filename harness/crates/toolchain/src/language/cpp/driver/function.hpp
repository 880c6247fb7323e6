// Calls a C++ function, as docs/functions.md describes. Templates take the types from its signature.

#include <ctime>
#include <tuple>
#include <utility>
#ifdef _WIN32
#include <chrono>
#endif

namespace harness_driver {

template <class... Types>
struct Parameters {
    using Arguments = std::tuple<std::decay_t<Types>...>;

    static Arguments read(Request& request) {
        request.eat('[');
        // Braces, since only they evaluate from left to right.
        Arguments arguments{argument<std::decay_t<Types>>(request)...};
        if (request.has_item()) throw miscount();
        return arguments;
    }

    template <class Call>
    static auto apply(const Call& call, Arguments& arguments) {
        return apply(call, arguments, std::index_sequence_for<Types...>{});
    }

private:
    template <class T>
    static T argument(Request& request) {
        if (!request.has_item()) throw miscount();
        return Json<T>::read(request);
    }

    static Refusal miscount() { return Refusal{std::to_string(sizeof...(Types)) + "\n#\n"}; }

    template <class Call, std::size_t... Index>
    static auto apply(const Call& call, Arguments& arguments, std::index_sequence<Index...>) {
        return (call(std::forward<Types>(std::get<Index>(arguments))...), Nothing());
    }
};

template <class Result, class... Types>
Parameters<Types...> parameters_of(Result (*)(Types...)) {
    return {};
}

template <class Class, class Result, class... Types>
Parameters<Types...> parameters_of(Result (Class::*)(Types...)) {
    return {};
}

template <class Class, class Result, class... Types>
Parameters<Types...> parameters_of(Result (Class::*)(Types...) const) {
    return {};
}

// A new object for one call, on the heap as it may hold large arrays.
template <class Class>
struct Fresh {
    Class* object = new Class();
    ~Fresh() { delete object; }
    Class* operator->() { return object; }
};

inline long long nanoseconds() {
#ifdef _WIN32
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
#else
    // <chrono> is slow to compile.
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
#endif
}

// Reads each repeat's arguments, and then times the calls.
template <class Prepare, class Call, class Write>
std::string answer(const std::string& line, Prepare prepare, Call call, Write write) {
    const std::string json = line.substr(line.find(' ') + 1);
    std::size_t repeats = std::strtoul(line.c_str(), nullptr, 10);
    std::vector<decltype(prepare(std::declval<Request&>()))> copies;
    while (copies.size() < repeats) {
        Request request{json, 0};
        given.clear();
        copies.push_back(prepare(request));
    }
    std::vector<std::tuple<decltype(call(copies[0]))>> results;
    results.reserve(repeats);

    long long started = nanoseconds();
    for (auto& copy : copies) {
        // The optimiser must assume that these read and change any memory.
        asm volatile("" : : "r"(&copy) : "memory");
        results.emplace_back(call(copy));
        asm volatile("" : : "r"(results.data()) : "memory");
    }
    long long elapsed = nanoseconds() - started;

    std::string out;
    write(std::get<0>(results.back()), copies.back(), out);
    return out + "\n" + std::to_string(elapsed) + "\n";
}

#ifdef _WIN32
inline int start_child() { return -1; }
inline int await_child(int, int*, int) { return -1; }
#else
// Declared by symbol, as the names in <unistd.h> could collide with the solution's globals.
#define HARNESS_QUOTED(prefix) #prefix
#define HARNESS_SYMBOL(prefix, name) __asm__(HARNESS_QUOTED(prefix) name)
int start_child() HARNESS_SYMBOL(__USER_LABEL_PREFIX__, "fork");
int await_child(int, int*, int) HARNESS_SYMBOL(__USER_LABEL_PREFIX__, "waitpid");
#endif

// Does some work in a fork, and tells whether it came to its end.
template <class Work>
bool in_a_fork(Work work) {
    const int finished = 77;
    int child = start_child(), status = 0;
    if (child == 0) {
        work();
        std::_Exit(finished);
    }
    return child > 0 && await_child(child, &status, 0) == child && status == finished << 8;
}

template <class Prepare, class Call, class Write>
int answer_all(Prepare prepare, Call call, Write write) {
    FILE* requests = std::fopen(std::getenv("HARNESS_REQUESTS"), "rb");
    FILE* replies = std::fopen(std::getenv("HARNESS_REPLIES"), "wb");
    // Debug text must not be lost in a buffer when the solution crashes.
#ifdef _WIN32
    std::setvbuf(stdout, nullptr, _IONBF, 0);
#else
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
#endif
    const bool isolates = std::getenv("HARNESS_ISOLATE") != nullptr;
    std::string line, out;
    auto reply = [&] {
        try {
            out = answer(line, prepare, call, write);
        } catch (const Refusal& refusal) {
            out = refusal.lines;
        }
        std::fwrite(out.data(), 1, out.size(), replies);
        std::fflush(replies);
    };
    for (char piece[4096]; std::fgets(piece, sizeof piece, requests);) {
        if ((line += piece).back() != '\n') continue;
        if (!isolates) {
            reply();
        } else if (!in_a_fork(reply)) {
            return 1;
        }
        line.clear();
    }
    return 0;
}

template <class T>
void write_value(const T& value, std::string& out) {
    Json<T>::write(value, out);
}

template <class Signature, class Call>
int serve(Signature, Call call) {
    return answer_all(
        Signature::read, [call](auto& arguments) { return Signature::apply(call, arguments); },
        [](const auto& result, const auto&, std::string& out) { write_value(result, out); });
}

// The reply has the result and one of the arguments.
template <std::size_t Kept, class Signature, class Call>
int serve_keeping(Signature, Call call) {
    return answer_all(
        Signature::read, [call](auto& arguments) { return Signature::apply(call, arguments); },
        [](const auto& result, const auto& arguments, std::string& out) {
            write_value(result, out += '[');
            write_value(std::get<Kept>(arguments), out += ", ");
            out += ']';
        });
}

}  // namespace harness_driver
