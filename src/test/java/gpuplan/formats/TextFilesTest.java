package gpuplan.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest {
    @Test
    void utf8WithOneSpecialCharacterIsNeverTakenForAnotherEncoding() {
        for (int code = 0xA0; code < 0x1FA00; code += code < 0x600 ? 1 : 101) {
            if (Character.getType(code) != Character.SURROGATE) {
                String text = "Name,Notes\nrun " + Character.toString(code);
                assertThat(TextFiles.decode(text.getBytes(Charset.forName("UTF-8"))))
                        .isEqualTo(text);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Größe",
                "Straße",
                "créé",
                "avaliação",
                "1\u00A0200",
                "Þór",
                "Bob’s 8×H100 – €5",
                "é",
                "~{plain~}"
            })
    void shortTextsAreReadInEveryDocumentedEncoding(String words) {
        String text = "Name,Notes\nrun," + words;
        for (String encoding : List.of("UTF-8", "windows-1252", "UTF-16", "x-UTF-16LE-BOM")) {
            assertThat(TextFiles.decode(text.getBytes(Charset.forName(encoding))))
                    .as(encoding)
                    .isEqualTo(text);
        }
    }

    @Test
    void anEmptyFileIsEmptyText() {
        assertThat(TextFiles.decode(new byte[0])).isEmpty();
    }
}
