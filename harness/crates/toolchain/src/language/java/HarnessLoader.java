import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Loads the solution's classes anew, and with them their static fields. */
final class HarnessLoader extends ClassLoader {
    private static final Map<String, byte[]> FILES = new HashMap<>();
    private final List<Class<?>> loaded = new ArrayList<>();
    private int checked;

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
        if (name.matches("(java|javax|jdk|sun|com\\.sun|kotlin)\\..*")) {
            return super.loadClass(name, resolves);
        }
        Class<?> type = findLoadedClass(name);
        if (type == null) {
            byte[] bytes = FILES.computeIfAbsent(name, HarnessLoader::read);
            if (bytes == null) {
                throw new ClassNotFoundException(name);
            }
            type = defineClass(name, bytes, 0, bytes.length);
            loaded.add(type);
        }
        return type;
    }

    /** Whether a class that it has loaded has a static field that is no constant. */
    synchronized boolean mayHoldState() {
        for (; checked < loaded.size(); checked++) {
            for (Field field : loaded.get(checked).getDeclaredFields()) {
                boolean isPlain = field.getType().isPrimitive() || field.getType() == String.class;
                if (Modifier.isStatic(field.getModifiers()) && !(isPlain && Modifier.isFinal(field.getModifiers()))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static byte[] read(String name) {
        try (InputStream file = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            if (file == null) {
                return null;
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            byte[] block = new byte[4096];
            for (int count; (count = file.read(block)) > 0; ) {
                bytes.write(block, 0, count);
            }
            return bytes.toByteArray();
        } catch (IOException failure) {
            return null;
        }
    }
}
