import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The warm server for the JVM, {@code HarnessServer CLASS}: each input gets a new class loader,
 * and with it new static fields.
 */
public final class HarnessServer {
    private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();
    /** The bytes in each kind of constant, by its tag. */
    private static final int[] CONSTANT_SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    /** A class that names one of these reaches past its run, and so needs a process of its own. */
    private static final Set<String> PROCESS_WIDE = Set.of("java/io/FileDescriptor", "/dev/stdin", "/dev/stdout",
            "addShutdownHook", "setDaemon", "setDefault", "setProperty");
    private static volatile Run current;

    private HarnessServer() {}

    public static void main(String[] words) throws Exception {
        DataInputStream requests = new DataInputStream(System.in);
        OutputStream replies = new FileOutputStream(FileDescriptor.out);
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        for (byte[] header; (header = requests.readNBytes(11)).length == 11; ) {
            int length = Integer.parseInt(new String(header, StandardCharsets.UTF_8).trim());
            System.setIn(new BufferedInputStream(new ByteArrayInputStream(requests.readNBytes(length))));
            current = new Run();
            replies.write(current.reply(words[0]));
        }
    }

    /** Stands in for {@code System.exit}. */
    public static void exit(int code) {
        current.end(code != 0);
        throw new Error("exit");
    }

    private static final class Run extends ThreadGroup {
        private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
        private byte[] output;
        private boolean hasFailed;

        Run() {
            super("main");
        }

        byte[] reply(String name) throws InterruptedException {
            // Buffered as the real one is, which loses the bytes that `write(int)` leaves unflushed.
            System.setOut(new PrintStream(new BufferedOutputStream(printed), true, StandardCharsets.UTF_8));
            long started = System.nanoTime();
            new Thread(this, () -> callMain(name), "main").start();
            for (Thread[] alive = new Thread[1]; enumerate(alive) > 0; ) {
                if (alive[0].isDaemon()) {
                    // A real exit would cut it short, and here it would run on into the next input.
                    Runtime.getRuntime().halt(1);
                }
                alive[0].join();
            }
            end(false);
            String head = (hasFailed ? "1 " : "0 ") + (System.nanoTime() - started) + " 0 " + output.length + "\n";
            ByteBuffer reply = ByteBuffer.allocate(head.length() + output.length);
            return reply.put(head.getBytes(StandardCharsets.UTF_8)).put(output).array();
        }

        private void callMain(String name) {
            try {
                Method main = Class.forName(name, true, new Loader()).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
            } catch (ReflectiveOperationException failure) {
                end(true);
            }
        }

        /** The first ending is the one that counts. */
        synchronized void end(boolean isFailure) {
            if (output == null) {
                output = printed.toString(StandardCharsets.ISO_8859_1)
                        .replace(System.lineSeparator(), "\n")
                        .getBytes(StandardCharsets.ISO_8859_1);
                hasFailed = isFailure;
            }
        }

        @Override
        public void uncaughtException(Thread thread, Throwable failure) {
            end(true);
        }
    }

    private static final class Loader extends ClassLoader {
        Loader() {
            super(ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals("HarnessServer")) {
                return HarnessServer.class;
            }
            byte[] bytes = CLASSES.computeIfAbsent(name, HarnessServer::read);
            if (bytes == null) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    private static byte[] read(String name) {
        try (InputStream file = ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            return file == null ? null : withOwnExit(file.readAllBytes());
        } catch (IOException failure) {
            return null;
        }
    }

    /** Points a class's calls of {@code System.exit} here. The constant pool is in JVMS 4.4. */
    private static byte[] withOwnExit(byte[] original) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(original);
        int count = bytes.getChar(8);
        int[] starts = new int[count];
        Map<Integer, String> texts = new HashMap<>();
        int end = 10;
        for (int index = 1; index < count; index++) {
            int tag = original[end];
            starts[index] = end + 1;
            if (tag == 1) {
                texts.put(index, new String(original, end + 3, bytes.getChar(end + 1), StandardCharsets.UTF_8));
            }
            end += 1 + (tag == 1 ? 2 + bytes.getChar(end + 1) : CONSTANT_SIZES[tag]);
            index += tag == 5 || tag == 6 ? 1 : 0;
        }
        if (texts.values().stream().anyMatch(PROCESS_WIDE::contains)) {
            Runtime.getRuntime().halt(1);
        }
        for (int start : starts) {
            if (start > 0 && original[start - 1] == 10
                    && "java/lang/System".equals(texts.get((int) bytes.getChar(starts[bytes.getChar(start)])))
                    && "exit".equals(texts.get((int) bytes.getChar(starts[bytes.getChar(start + 2)])))) {
                bytes.putChar(start, (char) (count + 1));
            }
        }
        bytes.putChar(8, (char) (count + 2));
        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(patched);
        out.write(original, 0, end);
        out.writeByte(1);
        out.writeUTF("HarnessServer");
        out.writeByte(7);
        out.writeShort(count);
        out.write(original, end, original.length - end);
        return patched.toByteArray();
    }
}
