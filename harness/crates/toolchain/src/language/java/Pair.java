/** JavaFX's, which LeetCode supplies. */
class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1;

    Pair(K key, V value) {
        super(key, value);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Pair && super.equals(other);
    }

    /** An entry's own would give every pair of equal numbers the same code. */
    @Override
    public int hashCode() {
        return java.util.Objects.hash(getKey(), getValue());
    }
}
