// Calls a C++ function. Templates take the types from its signature.
//
// This comes before the solution, out of reach of its macros (`#define int long long`), and
// includes few headers, whose names could collide with its globals.

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace harness_driver {

// The two lines that turn a request down.
struct Refusal {
    std::string lines;
};

struct Request {
    const std::string& json;
    std::size_t at;

    bool eat(char wanted) {
        bool found = json[at] == wanted;
        at += found;
        return found;
    }

    // Moves to the next item of a list, or past its end.
    bool has_item() {
        if (eat(',')) eat(' ');
        return !eat(']');
    }

    std::string word() {
        std::size_t start = at;
        at = json.find_first_of(",]", at);
        return json.substr(start, at - start);
    }
};

inline Refusal misfit(std::size_t start, const std::string& wanted) {
    return Refusal{wanted + "\n!" + std::to_string(start) + "\n"};
}

template <class T>
Refusal unsupported(const char* role) {
    std::string name = __PRETTY_FUNCTION__;
    name = name.substr(name.find("T = ") + 4);
    name = name.substr(0, name.size() - 1);
    for (std::size_t at; (at = name.find("__cxx11::")) != name.npos;) name.erase(at, 9);
    return Refusal{std::string("the ") + role + " type `" + name + "` is not supported; use " +
                   "numbers, bool, char, string and vectors of those\n?\n"};
}

template <class T, class = void>
struct Json {
    static constexpr bool supported = false;
};

template <class T>
struct Json<T, std::enable_if_t<std::is_integral<T>::value>> {
    static constexpr bool supported = true;
    static T read(Request& request) {
        std::size_t start = request.at;
        std::string word = request.word();
        char* end;
        errno = 0;
        auto wide = std::is_signed<T>::value ? std::strtoll(word.c_str(), &end, 10)
                                             : std::strtoull(word.c_str(), &end, 10);
        T value = static_cast<T>(wide);
        bool whole = end != word.c_str() && (!*end || std::string(end) == ".0");
        if (!whole || errno || static_cast<decltype(wide)>(value) != wide ||
            (word[0] == '-' && !std::is_signed<T>::value)) {
            throw misfit(start, "an integer of " + std::to_string(8 * sizeof(T)) + " bits");
        }
        return value;
    }
    static void write(T value, std::string& out) { out += std::to_string(value); }
};

template <class T>
struct Json<T, std::enable_if_t<std::is_floating_point<T>::value>> {
    static constexpr bool supported = true;
    static T read(Request& request) {
        std::size_t start = request.at;
        std::string word = request.word();
        char* end;
        T value = std::is_same<T, long double>::value ? std::strtold(word.c_str(), &end)
                                                      : std::strtod(word.c_str(), &end);
        if (end == word.c_str() || *end) throw misfit(start, "a number");
        return value;
    }
    // With the fewest digits that read back as the same value.
    static void write(T value, std::string& out) {
        char digits[40];
        for (int count = sizeof(T) == 4 ? 6 : 15; count <= 17; count++) {
            std::snprintf(digits, sizeof digits, "%#.*g", count, static_cast<double>(value));
            if (static_cast<T>(std::strtod(digits, nullptr)) == value) break;
        }
        std::string text = value != value ? "NaN" : digits;
        while (text.find('e') == text.npos && text.back() == '0' && text[text.size() - 2] != '.') {
            text.pop_back();
        }
        out += text;
    }
};

template <>
struct Json<bool> {
    static constexpr bool supported = true;
    static bool read(Request& request) {
        std::size_t start = request.at;
        std::string word = request.word();
        if (word != "true" && word != "false") throw misfit(start, "true or false");
        return word == "true";
    }
    static void write(bool value, std::string& out) { out += value ? "true" : "false"; }
};

template <>
struct Json<std::string> {
    static constexpr bool supported = true;
    static std::string read(Request& request) {
        if (!request.eat('"')) throw misfit(request.at, "a string");
        std::string text;
        while (!request.eat('"')) {
            bool escaped = request.eat('\\');
            char letter = request.json[request.at++];
            std::size_t known = escaped ? std::string("ntrbf").find(letter) : text.npos;
            if (escaped && letter == 'u') {
                int code = std::stoi(request.json.substr(request.at, 4), nullptr, 16);
                text += code == 0xA0 ? std::string("\xC2\xA0") : std::string(1, char(code));
                request.at += 4;
            } else {
                text += known == text.npos ? letter : "\n\t\r\b\f"[known];
            }
        }
        return text;
    }
    static void write(const std::string& text, std::string& out) {
        out += '"';
        for (unsigned char letter : text) {
            if (letter == '"' || letter == '\\') out += '\\';
            if (letter >= ' ') {
                out += char(letter);
            } else {
                out += letter < 16 ? "\\u000" : "\\u001";
                out += "0123456789abcdef"[letter % 16];
            }
        }
        out += '"';
    }
};

template <>
struct Json<char> {
    static constexpr bool supported = true;
    static char read(Request& request) {
        std::size_t start = request.at;
        std::string text = Json<std::string>::read(request);
        if (text.size() != 1) throw misfit(start, "a string of one character");
        return text[0];
    }
    static void write(char value, std::string& out) {
        Json<std::string>::write(std::string(1, value), out);
    }
};

template <class T>
struct Json<std::vector<T>, std::enable_if_t<Json<T>::supported>> {
    static constexpr bool supported = true;
    static std::vector<T> read(Request& request) {
        if (!request.eat('[')) throw misfit(request.at, "a list");
        std::vector<T> items;
        while (request.has_item()) items.push_back(Json<T>::read(request));
        return items;
    }
    static void write(const std::vector<T>& items, std::string& out) {
        out += '[';
        for (std::size_t index = 0; index < items.size(); index++) {
            if (index) out += ", ";
            Json<T>::write(items[index], out);
        }
        out += ']';
    }
};

inline long long nanoseconds() {
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

template <class Result, class... Parameters>
struct Signature {
    using Arguments = std::tuple<std::decay_t<Parameters>...>;
    using Value = std::decay_t<Result>;

    template <class T>
    static T argument(Request& request) {
        if (!request.has_item()) throw miscount();
        return Json<T>::read(request);
    }

    static Refusal miscount() { return Refusal{std::to_string(sizeof...(Parameters)) + "\n#\n"}; }

    template <class Call, std::size_t... Index>
    static std::string answer(Call call, const std::string& json, std::size_t repeats,
                              std::index_sequence<Index...>, std::true_type) {
        std::vector<Arguments> copies;
        while (copies.size() < repeats) {
            Request request{json, 1};
            // Braces, since only they evaluate from left to right.
            copies.push_back(Arguments{argument<std::decay_t<Parameters>>(request)...});
            if (request.has_item()) throw miscount();
        }
        std::vector<std::tuple<Value>> results;
        results.reserve(repeats);

        long long started = nanoseconds();
        for (Arguments& copy : copies) {
            // The optimiser must assume that these read and change any memory.
            asm volatile("" : : "r"(&copy) : "memory");
            results.emplace_back(call(std::forward<Parameters>(std::get<Index>(copy))...));
            asm volatile("" : : "r"(results.data()) : "memory");
        }
        long long elapsed = nanoseconds() - started;

        std::string out;
        Json<Value>::write(std::get<0>(results.back()), out);
        return out + "\n" + std::to_string(elapsed) + "\n";
    }

    template <class Call, class Indices>
    static std::string answer(Call, const std::string&, std::size_t, Indices, std::false_type) {
        for (auto refusal : {std::make_pair(Json<std::decay_t<Parameters>>::supported + 0,
                                            unsupported<std::decay_t<Parameters>>("parameter"))...,
                             std::make_pair(0, unsupported<Value>("result"))}) {
            if (!refusal.first) throw refusal.second;
        }
        return "";
    }

    template <bool... Each>
    using All = std::is_same<std::integer_sequence<bool, true, Each...>,
                             std::integer_sequence<bool, Each..., true>>;

    template <class Call>
    static int serve(Call call) {
        using Supported = All<Json<Value>::supported, Json<std::decay_t<Parameters>>::supported...>;
        FILE* requests = fdopen(3, "r");
        FILE* answers = fdopen(4, "w");
        // Debug text must not be lost in a buffer when the solution crashes.
        setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
        char* line = nullptr;
        for (std::size_t capacity = 0; getdelim(&line, &capacity, '\n', requests) > 0;) {
            char* json;
            std::size_t repeats = std::strtoul(line, &json, 10);
            std::string out;
            try {
                out = answer(call, json + 1, repeats, std::index_sequence_for<Parameters...>{},
                             typename Supported::type{});
            } catch (const Refusal& refusal) {
                out = refusal.lines;
            }
            std::fwrite(out.data(), 1, out.size(), answers);
            std::fflush(answers);
        }
        std::free(line);
        return 0;
    }
};

// Of overloads, the one with the fewest parameters is meant: the others are its helpers. A higher
// rank is the better match, and the lowest takes any function that is not overloaded.
template <int Height>
struct Rank : Rank<Height - 1> {};
template <>
struct Rank<0> {};

template <class Result, class... Parameters>
int serve(Result (*function)(Parameters...), Rank<0>) {
    return Signature<Result, Parameters...>::serve(function);
}

// A method gets a new object for each call, on the heap as it may hold large arrays.
template <class Class, class Result, class... Parameters, class Method>
int serve_method(Method method) {
    return Signature<Result, Parameters...>::serve([method](Parameters... arguments) {
        struct Owner {
            Class* object = new Class();
            ~Owner() { delete object; }
        } owner;
        return (owner.object->*method)(std::forward<Parameters>(arguments)...);
    });
}

template <class Class, class Result, class... Parameters>
int serve(Result (Class::*method)(Parameters...), Rank<0>) {
    return serve_method<Class, Result, Parameters...>(method);
}

template <class Class, class Result, class... Parameters>
int serve(Result (Class::*method)(Parameters...) const, Rank<0>) {
    return serve_method<Class, Result, Parameters...>(method);
}

#define HARNESS_PREFER(height, ...)                                                  \
    template <class Result, class A, class B = void, class C = void, class D = void> \
    int serve(Result (*function)(__VA_ARGS__), Rank<height>) {                       \
        return serve(function, Rank<0>());                                           \
    }                                                                                \
    template <class Class, class Result, class A, class B = void, class C = void,    \
              class D = void>                                                        \
    int serve(Result (Class::*method)(__VA_ARGS__), Rank<height>) {                  \
        return serve(method, Rank<0>());                                             \
    }
HARNESS_PREFER(4, A)
HARNESS_PREFER(3, A, B)
HARNESS_PREFER(2, A, B, C)
HARNESS_PREFER(1, A, B, C, D)
#undef HARNESS_PREFER

}  // namespace harness_driver
