import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Calls a method: {@code CLASS METHOD ORDER N FACES PATH MODE}. */
class DicesumDriver {
    private static final int MOST_CALLS = 4;
    private static final long WARM_NANOSECONDS = 60_000_000;

    public static void main(String[] words) throws Throwable {
        try {
            call(words);
        } catch (InvocationTargetException theirs) {
            throw theirs.getCause();
        } catch (ReflectiveOperationException | IllegalArgumentException ours) {
            System.err.println(ours);
            System.exit(125);
        }
    }

    private static void call(String[] words) throws Exception {
        java.io.PrintStream out = new java.io.PrintStream(new java.io.BufferedOutputStream(
                new java.io.FileOutputStream(java.io.FileDescriptor.out)), false, "UTF-8");
        java.io.PrintStream nowhere = new java.io.PrintStream(new java.io.OutputStream() {
            public void write(int unused) {}
        });
        System.setOut(nowhere);
        Class<?> owner = Class.forName(words[0]);
        Method method = find(owner, words[1], words[2].length());
        Object[] arguments = new Object[method.getParameterCount()];
        for (int index = 0; index < arguments.length; index++) {
            String word = words[3 + words[2].charAt(index) - '0'];
            boolean isLong = method.getParameterTypes()[index] == Long.class;
            arguments[index] = isLong ? (Object) Long.valueOf(word) : (Object) Integer.valueOf(word);
        }

        // A second call finds the code compiled. It is only fair if it finds nothing else.
        int calls = hasStaticState() ? 1 : MOST_CALLS;
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        Object answer = null;
        long wall = Long.MAX_VALUE, processor = Long.MAX_VALUE, spent = 0;
        for (int call = 0; call < calls && spent < WARM_NANOSECONDS; call++) {
            Object self = Modifier.isStatic(method.getModifiers()) ? null : make(owner);
            System.setOut(call == 0 ? out : nowhere);
            long started = threads.getTotalStartedThreadCount();
            long processorBefore = threads.getCurrentThreadCpuTime(), before = System.nanoTime();
            Object returned = method.invoke(self, arguments);
            answer = call == 0 ? returned : answer;
            long took = System.nanoTime() - before;
            long busy = threads.getCurrentThreadCpuTime() - processorBefore;
            // This thread's clock misses work that it hands to others.
            boolean isAlone = threads.getTotalStartedThreadCount() == started;
            calls = isAlone ? calls : 1;
            wall = Math.min(wall, took);
            processor = Math.min(processor, isAlone ? busy : took);
            spent += Math.min(took, busy);
        }
        out.flush();

        StringBuilder text = new StringBuilder().append(wall / 1e9).append(' ');
        text.append(processor / 1e9).append('\n');
        if (words[6].equals("answer") && !(answer instanceof Number || answer instanceof Boolean)) {
            write(answer, '\n', text);
        }
        try (java.io.OutputStream file = new java.io.FileOutputStream(words[5])) {
            file.write(text.toString().getBytes("UTF-8"));
        }
        System.exit(0);
    }

    private static Method find(Class<?> owner, String name, int count) throws NoSuchMethodException {
        for (Method method : owner.getDeclaredMethods()) {
            boolean fits = method.getName().equals(name) && method.getParameterCount() == count;
            if (fits && method.getParameterTypes()[0].getSimpleName().matches("int|long|Integer|Long")) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new NoSuchMethodException(name);
    }

    /** A new object, and first a new outer one if it belongs to an inner class. */
    private static Object make(Class<?> type) throws ReflectiveOperationException {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getEnclosingClass();
        Constructor<?> constructor =
                outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        constructor.setAccessible(true);
        return outer == null ? constructor.newInstance() : constructor.newInstance(make(outer));
    }

    /** Whether any of the user's classes has a static field that a call could change. */
    private static boolean hasStaticState() throws ClassNotFoundException {
        return hasStaticState(new java.io.File(System.getProperty("java.class.path")), "");
    }

    private static boolean hasStaticState(java.io.File folder, String prefix)
            throws ClassNotFoundException {
        for (java.io.File file : folder.listFiles()) {
            String name = prefix.concat(file.getName());
            if (file.isDirectory() && hasStaticState(file, name.concat("."))) {
                return true;
            }
            if (!name.endsWith(".class")) {
                continue;
            }
            name = name.substring(0, name.length() - ".class".length());
            ClassLoader loader = DicesumDriver.class.getClassLoader();
            for (Field field : Class.forName(name, false, loader).getDeclaredFields()) {
                int kind = field.getModifiers();
                boolean isConstant = Modifier.isFinal(kind) && field.getType().isPrimitive();
                if (Modifier.isStatic(kind) && !isConstant) {
                    return true;
                }
            }
        }
        return false;
    }

    private static void write(Object value, char separator, StringBuilder text) {
        if (value instanceof java.util.Map) {
            write(((java.util.Map<?, ?>) value).entrySet(), separator, text);
        } else if (value instanceof java.util.Map.Entry) {
            java.util.Map.Entry<?, ?> entry = (java.util.Map.Entry<?, ?>) value;
            text.append(entry.getKey()).append(' ').append(entry.getValue());
        } else if (value instanceof Iterable) {
            for (Object element : (Iterable<?>) value) {
                write(element, ' ', text);
                text.append(separator);
            }
        } else if (value != null && value.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(value); index++) {
                write(Array.get(value, index), ' ', text);
                text.append(separator);
            }
        } else if (value != null) {
            text.append(value);
        }
    }
}
