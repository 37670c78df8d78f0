import java.util.Scanner;

/** Reads n, and prints the probability of every total of n dice. */
public class Counts {
    public static void main(String[] arguments) {
        int n = new Scanner(System.in).nextInt();

        int[][] ways = new int[n + 1][6 * n + 1];
        ways[0][0] = 1;
        for (int dice = 1; dice <= n; dice++) {
            for (int total = dice; total <= 6 * dice; total++) {
                for (int face = 1; face <= 6 && face <= total; face++) {
                    ways[dice][total] += ways[dice - 1][total - face];
                }
            }
        }

        for (int total = n; total <= 6 * n; total++) {
            System.out.println(total + " " + ways[n][total] / Math.pow(6, n));
        }
    }
}
