import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

final class Sum {
    private Sum() {}

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        in.readLine();
        long total = 0;
        for (String item : in.readLine().split(" ")) {
            total += Long.parseLong(item);
        }
        System.out.println(total);
    }
}
