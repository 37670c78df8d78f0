import java.util.HashMap;
import java.util.Map;

/** The probability of every total of n dice, by recursion with a cache. */
public class Cached {
    private static final Map<Integer, Map<Integer, Double>> known = new HashMap<>();

    private static double chance(int dice, int total) {
        if (total < dice || total > 6 * dice) return 0;
        if (dice == 0) return 1;
        Map<Integer, Double> row = known.computeIfAbsent(dice, unused -> new HashMap<>());
        if (!row.containsKey(total)) {
            double sum = 0;
            for (int face = 1; face <= 6; face++) sum += chance(dice - 1, total - face);
            row.put(total, sum / 6);
        }
        return row.get(total);
    }

    public static double[] probabilities(int n) {
        double[] row = new double[5 * n + 1];
        for (int total = n; total <= 6 * n; total++) row[total - n] = chance(n, total);
        return row;
    }
}
