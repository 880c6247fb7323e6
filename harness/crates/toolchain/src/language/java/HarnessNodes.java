import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The nodes of one call. */
final class HarnessNodes {
    private final HarnessValues values;
    private final List<String> structures;
    private final List<Object> given = new ArrayList<>();
    private final Map<Object, Integer> identities = new IdentityHashMap<>();

    HarnessNodes(HarnessValues values, List<String> structures) {
        this.values = values;
        this.structures = structures;
    }

    /** The tag, the class and the fields of a type of node, or null for another type. */
    String[] structure(Class<?> type) {
        for (String structure : structures) {
            if (structure.split(",")[1].equals(type.getSimpleName())) {
                return structure.replace("*", "").replace("[]", "").split(",");
            }
        }
        return null;
    }

    private List<Field> fields(Class<?> type) throws Exception {
        String[] structure = structure(type);
        List<Field> fields = new ArrayList<>();
        for (int index = 2; index < structure.length; index++) {
            fields.add(type.getDeclaredField(structure[index]));
            fields.get(index - 2).setAccessible(true);
        }
        return fields;
    }

    /** From just after its opening bracket. */
    Object read(Class<?> type) throws Exception {
        Constructor<?> constructor = null;
        for (Constructor<?> other : type.getDeclaredConstructors()) {
            if (constructor == null || other.getParameterCount() < constructor.getParameterCount()) {
                constructor = other;
            }
        }
        constructor.setAccessible(true);
        List<Field> fields = fields(type);
        values.read(String.class);
        values.hasItem();
        int index = given.size();
        Object root = node(values.read(int.class), constructor);
        for (; values.hasItem(); index++) {
            Object node = node(index, constructor);
            values.eat('[');
            for (Field field : fields) {
                values.hasItem();
                field.set(node, readField(field.getType(), constructor));
            }
            values.hasItem();
        }
        return root;
    }

    private Object readField(Class<?> type, Constructor<?> constructor) throws Exception {
        if (type == constructor.getDeclaringClass()) {
            return node(values.read(int.class), constructor);
        } else if (!type.isAssignableFrom(ArrayList.class)) {
            return values.read(type);
        }
        List<Object> links = values.readList(int.class);
        for (int index = 0; index < links.size(); index++) {
            links.set(index, node(links.get(index), constructor));
        }
        return links;
    }

    /** Allocates up to that index. */
    private Object node(Object link, Constructor<?> constructor) throws Exception {
        int index = (Integer) link;
        while (given.size() <= index) {
            Class<?>[] types = constructor.getParameterTypes();
            Object[] blanks = new Object[types.length];
            for (int at = 0; at < types.length; at++) {
                boolean isList = types[at].isAssignableFrom(ArrayList.class);
                blanks[at] = isList ? new ArrayList<>() : Array.get(Array.newInstance(types[at], 1), 0);
            }
            Object node = constructor.newInstance(blanks);
            identities.put(node, given.size());
            given.add(node);
        }
        return index < 0 ? null : given.get(index);
    }

    List<Object> dump(Object root) throws Exception {
        List<Field> fields = fields(root.getClass());
        List<Object> order = new ArrayList<>();
        Map<Object, Integer> places = new IdentityHashMap<>();
        place(root, order, places);
        List<Object> rows = new ArrayList<>();
        rows.add(structure(root.getClass())[0]);
        for (int index = 0; index < order.size(); index++) {
            List<Object> row = new ArrayList<>();
            row.add(identities.getOrDefault(order.get(index), -1));
            for (Field field : fields) {
                Object value = field.get(order.get(index));
                if (value instanceof List) {
                    List<Object> links = new ArrayList<>();
                    for (Object link : (List<?>) value) {
                        links.add(place(link, order, places));
                    }
                    value = links;
                } else if (field.getType() == root.getClass()) {
                    value = place(value, order, places);
                }
                row.add(value);
            }
            rows.add(row);
        }
        return rows;
    }

    private static int place(Object node, List<Object> order, Map<Object, Integer> places) {
        if (node != null && places.putIfAbsent(node, order.size()) == null) {
            order.add(node);
        }
        return places.getOrDefault(node, -1);
    }
}
