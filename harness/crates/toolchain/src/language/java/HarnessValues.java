import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Reads one request's JSON as the types that it is asked for, and writes the reply's. */
final class HarnessValues {
    /** The two lines that turn a request down. */
    static final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        Refusal(String first, String second) {
            super(first.concat("\n").concat(second).concat("\n"));
        }
    }

    final StringBuilder out = new StringBuilder();
    /** The nanoseconds in which lazy lists made their items. */
    long forcing;
    private final String json;
    /** Where the arguments start in it. */
    private final int first;
    private final HarnessNodes nodes;
    private int at;

    HarnessValues(String json, int first, List<String> structures) {
        this.json = json;
        this.first = first;
        at = first;
        nodes = structures.isEmpty() ? null : new HarnessNodes(this, structures);
    }

    private static Refusal unsupported(String role, Type type) {
        return new Refusal("the " + role + " type `" + type.getTypeName() + "` is not supported; "
                + "use numbers, boolean, char, String, and arrays or Lists of those", "?");
    }

    Object[] arguments(Executable function) throws Exception {
        Type[] types = HarnessDriver.spelled(function, function.getGenericParameterTypes());
        Object[] values = new Object[types.length];
        int count = 0;
        for (eat('['); count < types.length && hasItem(); count++) {
            values[count] = read(types[count]);
        }
        if (count < types.length || hasItem()) {
            throw new Refusal(String.valueOf(types.length), "#");
        }
        return values;
    }

    boolean eat(char wanted) {
        boolean found = json.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    /** Moves to the next item of a list, or past its end. */
    boolean hasItem() {
        if (eat(',')) {
            eat(' ');
        }
        return !eat(']');
    }

    Object read(Type type) throws Exception {
        int start = at;
        try {
            return type instanceof Class ? readPlain((Class<?>) type) : readGeneric(type);
        } catch (IllegalArgumentException misfit) {
            int offset = json.substring(first, start).getBytes(StandardCharsets.UTF_8).length;
            String name = type.getTypeName().replaceAll("java\\.\\w+\\.", "");
            throw new Refusal("a value of type " + name, "!" + offset);
        }
    }

    private Object readGeneric(Type type) throws Exception {
        if (type instanceof WildcardType) {
            return read(((WildcardType) type).getUpperBounds()[0]);
        } else if (type instanceof GenericArrayType) {
            Type item = ((GenericArrayType) type).getGenericComponentType();
            if (item instanceof ParameterizedType) {
                return toArray(readList(item), (Class<?>) ((ParameterizedType) item).getRawType());
            }
        } else if (type instanceof ParameterizedType) {
            ParameterizedType generic = (ParameterizedType) type;
            if (((Class<?>) generic.getRawType()).isAssignableFrom(ArrayList.class)) {
                return readList(generic.getActualTypeArguments()[0]);
            }
        }
        throw unsupported("parameter", type);
    }

    private static Object toArray(List<Object> items, Class<?> type) {
        Object array = Array.newInstance(type, items.size());
        for (int index = 0; index < items.size(); index++) {
            Array.set(array, index, items.get(index));
        }
        return array;
    }

    private Object readPlain(Class<?> type) throws Exception {
        if (type.isArray()) {
            return toArray(readList(type.getComponentType()), type.getComponentType());
        }
        switch (type.getName()) {
            case "int": case "java.lang.Integer":
                return Integer.valueOf(readWord());
            case "long": case "java.lang.Long":
                return Long.valueOf(readWord());
            case "short": case "java.lang.Short":
                return Short.valueOf(readWord());
            case "double": case "java.lang.Double":
                return Double.valueOf(readWord());
            case "float": case "java.lang.Float":
                return Float.valueOf(readWord());
            case "boolean": case "java.lang.Boolean":
                String word = readWord();
                require(word.equals("true") || word.equals("false"));
                return Boolean.valueOf(word);
            case "char": case "java.lang.Character":
                String text = readString();
                require(text.length() == 1);
                return text.charAt(0);
            case "java.lang.String":
                return readString();
            default:
                if (nodes == null || nodes.structure(type) == null) {
                    throw unsupported("parameter", type);
                }
                return eat('[') ? nodes.read(type) : readNull();
        }
    }

    private Object readNull() {
        require(readWord().equals("null"));
        return null;
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException();
        }
    }

    List<Object> readList(Type itemType) throws Exception {
        require(eat('['));
        List<Object> items = new ArrayList<>();
        while (hasItem()) {
            items.add(read(itemType));
        }
        return items;
    }

    /** Without a final {@code .0}, so that 5.0 is a fine integer. */
    private String readWord() {
        int start = at;
        while (json.charAt(at) != ',' && json.charAt(at) != ']') {
            at++;
        }
        return json.substring(start, json.startsWith(".0", at - 2) ? at - 2 : at);
    }

    private String readString() {
        require(eat('"'));
        StringBuilder text = new StringBuilder();
        while (!eat('"')) {
            boolean escaped = eat('\\');
            char letter = json.charAt(at++);
            int known = escaped ? "ntrbf".indexOf(letter) : -1;
            if (escaped && letter == 'u') {
                text.append((char) Integer.parseInt(json.substring(at, at + 4), 16));
                at += 4;
            } else {
                text.append(known < 0 ? letter : "\n\t\r\b\f".charAt(known));
            }
        }
        return text.toString();
    }

    void write(Object value) throws Exception {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            out.append('"');
            for (char letter : value.toString().toCharArray()) {
                if (letter < ' ') {
                    out.append(String.format("\\u%04x", (int) letter));
                } else {
                    out.append(letter == '"' || letter == '\\' ? "\\" : "").append(letter);
                }
            }
            out.append('"');
        } else if (value instanceof Collection) {
            long started = System.nanoTime();
            Object[] items = ((Collection<?>) value).toArray();
            forcing += value.getClass() == ArrayList.class ? 0 : System.nanoTime() - started;
            write(items);
        } else if (value.getClass().isArray()) {
            out.append('[');
            for (int index = 0; index < Array.getLength(value); index++) {
                out.append(index > 0 ? ", " : "");
                write(Array.get(value, index));
            }
            out.append(']');
        } else if (nodes != null && nodes.structure(value.getClass()) != null) {
            write(nodes.dump(value));
        } else {
            throw unsupported("result", value.getClass());
        }
    }
}
