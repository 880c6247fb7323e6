import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Calls a Java method, found by reflection: {@code HarnessDriver pkg.Solution.name}. */
final class HarnessDriver {
    /** The two lines that turn a request down. */
    private static final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        Refusal(String first, String second) {
            super(first + "\n" + second + "\n");
        }
    }

    private final String json;
    private int at = 1;

    private HarnessDriver(String json) {
        this.json = json;
    }

    public static void main(String[] words) throws Throwable {
        int dot = words[0].lastIndexOf('.');
        Class<?> owner = Class.forName(words[0].substring(0, dot));
        try (BufferedReader requests = new BufferedReader(new InputStreamReader(
                        new FileInputStream("/dev/fd/3"), StandardCharsets.UTF_8));
                OutputStream answers = new FileOutputStream("/dev/fd/4")) {
            for (String request; (request = requests.readLine()) != null; ) {
                String answer;
                try {
                    answer = answer(owner, words[0].substring(dot + 1), request);
                } catch (Refusal refusal) {
                    answer = refusal.getMessage();
                } catch (InvocationTargetException crash) {
                    throw crash.getCause();
                }
                answers.write(answer.getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    private static String answer(Class<?> owner, String name, String request) throws Exception {
        int space = request.indexOf(' ');
        int repeats = Integer.parseInt(request.substring(0, space));
        Method method = find(owner, name);
        Constructor<?> constructor = owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        Object[] objects = new Object[repeats];
        Object[][] copies = new Object[repeats][];
        for (int index = 0; index < repeats; index++) {
            objects[index] = constructor.newInstance();
            copies[index] = new HarnessDriver(request.substring(space + 1)).arguments(method);
        }
        Object[] results = new Object[repeats];

        long started = System.nanoTime();
        for (int index = 0; index < repeats; index++) {
            results[index] = method.invoke(objects[index], copies[index]);
        }
        long elapsed = System.nanoTime() - started;

        StringBuilder out = new StringBuilder();
        write(results[repeats - 1], out);
        return out.append('\n').append(elapsed).append('\n').toString();
    }

    /** Of overloads, the entry is public and has the fewest parameters; the rest are helpers. */
    private static Method find(Class<?> owner, String name) throws Refusal {
        Method best = null;
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name) && (best == null || rank(method) < rank(best))) {
                best = method;
            }
        }
        if (best == null) {
            throw new Refusal(owner.getName() + " has no method `" + name + "`", "?");
        }
        if (best.getReturnType() == void.class) {
            throw unsupported("result", void.class);
        }
        best.setAccessible(true);
        return best;
    }

    private static int rank(Method method) {
        return method.getParameterCount() + (Modifier.isPublic(method.getModifiers()) ? 0 : 256);
    }

    private static Refusal unsupported(String role, Type type) {
        return new Refusal("the " + role + " type `" + type.getTypeName() + "` is not supported; "
                + "use numbers, boolean, char, String, and arrays or Lists of those", "?");
    }

    private Object[] arguments(Method method) throws Refusal {
        Type[] types = method.getGenericParameterTypes();
        Object[] values = new Object[types.length];
        int count = 0;
        for (; count < types.length && hasItem(); count++) {
            values[count] = read(types[count]);
        }
        if (count < types.length || hasItem()) {
            throw new Refusal(String.valueOf(types.length), "#");
        }
        return values;
    }

    private boolean eat(char wanted) {
        boolean found = json.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    /** Moves to the next item of a list, or past its end. */
    private boolean hasItem() {
        if (eat(',')) {
            eat(' ');
        }
        return !eat(']');
    }

    private Object read(Type type) throws Refusal {
        int start = at;
        try {
            return type instanceof Class ? readPlain((Class<?>) type) : readGeneric(type);
        } catch (IllegalArgumentException misfit) {
            int offset = json.substring(0, start).getBytes(StandardCharsets.UTF_8).length;
            String name = type.getTypeName().replaceAll("java\\.\\w+\\.", "");
            throw new Refusal("a value of type " + name, "!" + offset);
        }
    }

    private Object readGeneric(Type type) throws Refusal {
        if (type instanceof ParameterizedType) {
            ParameterizedType generic = (ParameterizedType) type;
            if (((Class<?>) generic.getRawType()).isAssignableFrom(ArrayList.class)) {
                return readList(generic.getActualTypeArguments()[0]);
            }
        }
        throw unsupported("parameter", type);
    }

    private Object readPlain(Class<?> type) throws Refusal {
        if (type.isArray()) {
            List<Object> items = readList(type.getComponentType());
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int index = 0; index < items.size(); index++) {
                Array.set(array, index, items.get(index));
            }
            return array;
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
                throw unsupported("parameter", type);
        }
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException();
        }
    }

    private List<Object> readList(Type itemType) throws Refusal {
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

    private static void write(Object value, StringBuilder out) throws Refusal {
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
        } else if (value instanceof java.util.Collection) {
            write(((java.util.Collection<?>) value).toArray(), out);
        } else if (value.getClass().isArray()) {
            out.append('[');
            for (int index = 0; index < Array.getLength(value); index++) {
                write(Array.get(value, index), out.append(index > 0 ? ", " : ""));
            }
            out.append(']');
        } else {
            throw unsupported("result", value.getClass());
        }
    }
}
