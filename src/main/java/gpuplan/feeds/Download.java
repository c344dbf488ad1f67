package gpuplan.feeds;

import gpuplan.model.text.Words;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/** Reads one address whole, with time-outs and a few retries. It follows no redirect, so it talks only to the host that it was given. */
final class Download {
    private static final int ATTEMPTS = 4;
    private static final int TOO_MANY_REQUESTS = 429;
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(2);

    /** A throttled request that is told no time waits this much longer than a failed one, so that its attempts outlast a limit by the minute. */
    private static final int THROTTLED_PAUSES = 10;

    private static final long PAUSE_STEP_MILLIS = 20;

    private final Duration timeout;
    private final Duration firstPause;
    private final BooleanSupplier wanted;

    /** Reads a body. It starts afresh at each attempt. */
    interface Reading<T> {
        T read(InputStream body) throws IOException;
    }

    Download(Duration timeout, Duration firstPause, BooleanSupplier wanted) {
        this.timeout = timeout;
        this.firstPause = firstPause;
        this.wanted = wanted;
    }

    /** {@code onBytes} is told how many have come, and how many there are or -1. Throws {@link CancellationException} once it is no longer wanted. */
    <T> T get(URI address, long mostBytes, BiConsumer<Long, Long> onBytes, Reading<T> reading) {
        String trouble = "";
        Duration pause = Duration.ZERO;
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            pause(pause);
            pause = firstPause.multipliedBy(1L << attempt);
            HttpURLConnection connection = null;
            try {
                connection = (HttpURLConnection) address.toURL().openConnection();
                connection.setConnectTimeout((int) timeout.toMillis());
                connection.setReadTimeout((int) timeout.toMillis());
                connection.setInstanceFollowRedirects(false);
                int status = connection.getResponseCode();
                if (status == HttpURLConnection.HTTP_OK) {
                    try (InputStream body = new Counted(
                            connection.getInputStream(), connection.getContentLengthLong(), mostBytes, onBytes)) {
                        return reading.read(body);
                    }
                }
                trouble = "It answered with status " + status + ".";
                if (status != TOO_MANY_REQUESTS && status < HttpURLConnection.HTTP_INTERNAL_ERROR) {
                    break;
                }
                pause = pauseAfter(connection, status, pause);
            } catch (IOException | UncheckedIOException failure) {
                Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
                trouble = cause instanceof SocketTimeoutException
                        ? "It did not answer in time."
                        : cause instanceof UnknownHostException || cause instanceof ConnectException
                                ? "It cannot be reached. Check the network."
                                : "The connection broke off.";
            } finally {
                Optional.ofNullable(connection).ifPresent(HttpURLConnection::disconnect);
            }
        }
        throw new FeedException(address.getHost() + " gave no prices. " + trouble);
    }

    /** Azure sends its own header with every answer, so that counts only when the request was throttled. */
    private static Duration pauseAfter(HttpURLConnection refused, int status, Duration usual) {
        boolean throttled = status == TOO_MANY_REQUESTS;
        int seconds = Math.max(
                refused.getHeaderFieldInt("Retry-After", 0),
                throttled ? refused.getHeaderFieldInt("x-ms-ratelimit-retailprices-retry-after", 0) : 0);
        if (seconds <= 0) {
            return throttled ? usual.multipliedBy(THROTTLED_PAUSES) : usual;
        }
        return Collections.max(List.of(usual, Collections.min(List.of(LONGEST_PAUSE, Duration.ofSeconds(seconds)))));
    }

    private void requireWanted() {
        if (!wanted.getAsBoolean()) {
            throw new CancellationException();
        }
    }

    private void pause(Duration length) {
        requireWanted();
        for (long waited = 0; waited < length.toMillis(); waited += PAUSE_STEP_MILLIS) {
            LockSupport.parkNanos(Duration.ofMillis(PAUSE_STEP_MILLIS).toNanos());
            requireWanted();
        }
    }

    /** A body that reports its progress, can be cancelled, and fails if it ends early. */
    private final class Counted extends FilterInputStream {
        private final long expected;
        private final long most;
        private final BiConsumer<Long, Long> onBytes;
        private long count;

        Counted(InputStream body, long expected, long most, BiConsumer<Long, Long> onBytes) {
            super(body);
            this.expected = expected;
            this.most = most;
            this.onBytes = onBytes;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            requireWanted();
            int read = in.read(buffer, offset, length);
            count += Math.max(0, read);
            if (read < 0 && count < expected) {
                throw new EOFException();
            }
            if (count > most) {
                throw new FeedException("The answer is larger than the limit of " + Words.number(most >> 20) + " MB.");
            }
            onBytes.accept(count, expected);
            return read;
        }
    }
}
