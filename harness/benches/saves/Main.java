import java.util.Scanner;

public class Main {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        System.out.println(Math.min(in.nextInt(), in.nextInt()));
    }
}
